// Package search builds the index that the portal's search box reads.
//
// The index is laid out by the bytes that a search transfers. Each of its tables
// is sorted and cut into small files, and one short file says where each starts.
// Names are apart from running text, so most searches never load the text's
// tables, and an edit to a README leaves the names' tables alone.
package search

// Entry is one thing that a visitor can find, in one language.
type Entry struct {
	_       struct{} `cbor:",toarray"`
	Lang    string
	Path    string // of its page, from the language's root; it may end in a #fragment
	Kind    string // the key of the string that says what it is, such as "kind.game"
	Title   string
	Summary string
	Tags    string // further words that rank just under the title, from Words
	Body    string // the rest of its words, from Words
}
