package catalogue

// prelude is the HTML that must come before all else in one of the entry's pages, given the page's path in the site.
func (p *publisher) prelude(string) string { return "" }
