package model

import (
	"encoding/json"
)

type schema = map[string]any

// Schemas gives the JSON Schemas of cards, sets and plugins by file name. They are for
// editors: our own checks read the same declarations, once a card is merged.
func Schemas() Files {
	// A component is defined once, in the card's schema.
	borrowed := schema{"component": schema{"$ref": "card.schema.json#/definitions/component"}}
	return Files{
		"card.schema.json":        schemaFile(cardFormat, definitions()),
		"card-set.schema.json":    schemaFile(setFormat, borrowed),
		"card-plugin.schema.json": schemaFile(pluginFormat, borrowed),
	}
}

func schemaFile(f format, definitions schema) []byte {
	params := append([]Param{{Name: "$schema", Kind: KindText}}, f.params...)
	root := recordSchema(params)
	root["$schema"] = "http://json-schema.org/draft-07/schema#"
	root["title"] = "Playsite " + f.name
	root["definitions"] = definitions
	data, _ := json.MarshalIndent(root, "", "  ") // it holds only plain values
	return append(data, '\n')
}

func definitions() schema {
	var names []string
	var byType []schema
	for _, t := range Types {
		names = append(names, t.Name)
		byType = append(byType, schema{
			"if":   schema{"type": "object", "required": []string{"type"}, "properties": schema{"type": schema{"const": t.Name}}},
			"then": schema{"description": t.Doc, "properties": properties(t.Params)},
		})
	}
	common := properties(Attributes)
	common["type"] = schema{
		"type":        "string",
		"examples":    names,
		"description": "One of the engine's types, or a plugin's. A component that a parent has needs none.",
	}
	return schema{"component": schema{"type": []string{"object", "null", "string"}, "properties": common, "allOf": byType}}
}

func properties(params []Param) schema {
	all := schema{}
	for _, p := range params {
		s := p.schema()
		if p.Doc != "" {
			s["description"] = p.Doc
		}
		if p.Default != nil {
			s["default"] = p.Default
		}
		all[p.Name] = s
	}
	return all
}

func recordSchema(params []Param) schema {
	return schema{"type": []string{"object", "null"}, "properties": properties(params), "additionalProperties": false}
}

// schema lets a value also be null, which undoes a parent's, or a ${field}.
func (p Param) schema() schema {
	const field = `\$\{.+\}`
	// typed allows some types, null, and any string that has the pattern.
	typed := func(pattern string, types ...string) schema {
		s := schema{"type": append(types, "string", "null")}
		if pattern != "" {
			s["pattern"] = pattern
		}
		if p.Max != 0 && p.Kind != kindList {
			s["minimum"], s["maximum"] = p.Min, p.Max
		}
		return s
	}
	component := schema{"$ref": "#/definitions/component"}
	switch p.Kind {
	case KindText, KindLines:
		return typed("", "number")
	case KindImage, kindColour:
		return typed("")
	case KindNumber:
		return typed(field, "number")
	case kindInteger:
		return typed(field, "integer")
	case KindLength:
		return typed("(%|px|mm|cm|in|pt)$|"+field, "number")
	case KindFlag:
		return typed(field, "boolean", "integer")
	case KindChoice:
		return schema{"anyOf": []schema{{"enum": p.Options}, typed(field)}}
	case KindPaint:
		s := typed("", "object")
		s["properties"] = properties(gradientParams)
		return s
	case KindFont:
		s := typed("", "object", "array")
		s["properties"] = properties(fontParams)
		return s
	case kindTexts:
		s := typed("", "array")
		s["items"] = typed("")
		return s
	case kindWords:
		return typed("", "object")
	case KindComponent, kindMask:
		return schema{"allOf": []schema{component}} // draft 7 ignores a description that stands beside a $ref
	case KindComponents:
		s := typed(field, "object")
		s["additionalProperties"] = component
		return s
	case kindList:
		s := typed(field, "array")
		s["items"] = p.Item.schema()
		s["minItems"], s["maxItems"] = p.Min, p.Max
		return s
	case kindRecord:
		s := recordSchema(p.Members)
		s["type"] = []string{"object", "null", "string"} // as a ${field}
		s["pattern"] = field
		return s
	case kindTable:
		if p.Item != nil {
			return schema{"type": "object", "additionalProperties": p.Item.schema()}
		}
		return schema{"type": "object"}
	}
	return schema{}
}
