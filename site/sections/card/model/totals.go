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
	return cardsHaveNames && isUnnamed(row) && s.rows > 1 && !slices.ContainsFunc(row, func(cell Cell) bool { return !isSum(cell) })
}

// startsWithUnits recognises a first row with no name and no number, and with text above a column of numbers.
func startsWithUnits(rows [][]Cell) bool {
	if len(rows) == 0 || !isUnnamed(rows[0]) || slices.ContainsFunc(rows[0], isNumeric) {
		return false
	}
	return slices.ContainsFunc(rows[0], func(unit Cell) bool { return holdsOnlyNumbers(rows[1:], unit.Heading) })
}

func isUnnamed(row []Cell) bool { return textUnder(row, "id", "title", "name") == "" }

func holdsOnlyNumbers(rows [][]Cell, heading string) bool {
	var column []Cell
	for _, row := range rows {
		if i := slices.IndexFunc(row, func(cell Cell) bool { return cell.Heading == heading }); i >= 0 {
			column = append(column, row[i])
		}
	}
	return column != nil && !slices.ContainsFunc(column, func(cell Cell) bool { return !isNumeric(cell) })
}
