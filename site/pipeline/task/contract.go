package task

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"runtime"
	"sync"
)

// A result is reused while the parameters' encoding and the reads are the same. So it would go
// stale, in silence, if the work used a captured variable or a field that is not encoded.
// Both are refused the first time that the task runs, and so by any test of it.

// capturing matches the compiler's names for a function literal and for a method bound to its value.
var capturing = regexp.MustCompile(`\.func\d+(\.\d+)*$|-fm$`)

// checkContract panics if a task could depend on something that the cache does not see.
func checkContract(work, params any, result reflect.Type) {
	name := runtime.FuncForPC(reflect.ValueOf(work).Pointer()).Name()
	if capturing.MatchString(name) {
		panic(fmt.Sprintf("a task's work must be a top-level function, which %s is not", name))
	}
	if field := cmp.Or(hiddenIn(reflect.ValueOf(params)), shapeOf(result).hidden); field != "" {
		panic(fmt.Sprintf("the task %s takes or gives %s, which is not encoded", name, field))
	}
}

// shape is what a type says of its values.
type shape struct {
	hidden string // a field that is not encoded, if it has one
	open   bool   // it holds an interface, so only a value can tell the rest
}

var shapes sync.Map // reflect.Type → shape

func shapeOf(t reflect.Type) shape {
	if known, ok := shapes.Load(t); ok {
		return known.(shape)
	}
	var s shape
	s.visit(t, map[reflect.Type]bool{})
	shapes.Store(t, s)
	return s
}

func (s *shape) visit(t reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Interface:
		s.open = true
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		s.visit(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if isHidden(field) {
				s.hidden = t.String() + "." + field.Name
			}
			s.visit(field.Type, seen)
		}
	}
}

func isHidden(field reflect.StructField) bool {
	if field.Name == "_" || field.Anonymous {
		return false
	}
	tag := cmp.Or(field.Tag.Get("cbor"), field.Tag.Get("json"))
	return !field.IsExported() || tag == "-"
}

// hiddenIn names a field of a value that is not encoded, or gives "".
func hiddenIn(v reflect.Value) string {
	if !v.IsValid() {
		return ""
	}
	if s := shapeOf(v.Type()); s.hidden != "" || !s.open {
		return s.hidden
	}
	for _, part := range partsOf(v) {
		if field := hiddenIn(part); field != "" {
			return field
		}
	}
	return ""
}

func partsOf(v reflect.Value) (parts []reflect.Value) {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		return []reflect.Value{v.Elem()}
	case reflect.Struct:
		for _, field := range v.Fields() {
			parts = append(parts, field)
		}
	default:
		for _, item := range v.Seq2() {
			parts = append(parts, item)
		}
	}
	return parts
}
