package model

import (
	"math"
	"regexp"
	"slices"
)

var totalWord = regexp.MustCompile(`(?i)^(grand |sub-?|sous-)?(total[se]?|totaux|sum|s[ou]mme|gesamt)( cards| général)? ?:?$`)

// isCalledTotal recognises a row that holds only numbers, beside a word such as Total.
func isCalledTotal(row []Cell) bool {
	words := slices.DeleteFunc(slices.Clone(row), isNumeric)
	return len(words) == 1 && len(row) > 1 && totalWord.MatchString(words[0].Text)
}

func isNumeric(cell Cell) bool {
	_, ok := cell.number()
	return ok
}

// columnSums adds up each column of numbers: over all the cards so far, and since the last total.
type columnSums struct {
	all, part map[string]float64
	rows      int
}

func (s *columnSums) add(row []Cell) {
	s.rows++
	for _, cell := range row {
		n, _ := cell.number()
		s.all[cell.Heading] += n
		s.part[cell.Heading] += n
	}
}

// isTotal recognises a row of sums: one that says so or, where cards have names, one that has only the sums.
func (s *columnSums) isTotal(row []Cell, cardsHaveNames bool) bool {
	isSum := func(cell Cell) bool {
		const rounding = 0.005
		n, ok := cell.number()
		return ok && (math.Abs(n-s.all[cell.Heading]) < rounding || math.Abs(n-s.part[cell.Heading]) < rounding)
	}
	if isCalledTotal(row) {
		return slices.ContainsFunc(row, isSum)
	}
	isUnnamed := cardsHaveNames && textUnder(row, "id", "title", "name") == ""
	return isUnnamed && s.rows > 1 && !slices.ContainsFunc(row, func(cell Cell) bool { return !isSum(cell) })
}
