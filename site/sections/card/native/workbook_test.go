package native

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

// workbookOf has one tab, and one format for numbers.
func workbookOf(tab, texts, format string) []byte {
	const relation = `Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships`
	return sitetest.Zip(
		"_rels/.rels", `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="a" `+relation+`/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/_rels/workbook.xml.rels", `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="a" `+relation+`/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
		"xl/workbook.xml", `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"
			xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
			<sheets><sheet name="Cards" sheetId="1" r:id="a"/></sheets></workbook>`,
		"xl/styles.xml", `<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
			<numFmts><numFmt numFmtId="164" formatCode="`+format+`"/></numFmts><cellXfs><xf/><xf numFmtId="164"/></cellXfs></styleSheet>`,
		"xl/sharedStrings.xml", `<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">`+texts+`</sst>`,
		"xl/worksheets/sheet1.xml", `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">`+tab+`</worksheet>`,
	)
}

func FuzzAWorkbookIsReadWithinItsLimitOrRefused(f *testing.F) {
	const (
		texts = `<si><t>name</t></si><si><r><t>O</t></r><r><t>x</t></r></si>`
		tab   = `<sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="inlineStr"><is><t>cost</t></is></c></row>
			<row r="2"><c r="A2" t="s"><v>1</v></c><c r="B2" s="1"><v>1200.5</v></c></row>
			<row r="3"><c r="B3"><f>SUM(B1:B2)</f></c><c r="C3" t="b"><v>1</v></c></row></sheetData>
			<mergeCells><mergeCell ref="A2:A3"/></mergeCells>`
	)
	sheets, err := readWorkbook(workbookOf(tab, texts, "#,##0.00"), 10)
	if err != nil || sheets[0].Rows[1][1].Shown != "1,200.50" {
		f.Fatalf("the seed gives %v: %v", sheets, err)
	}
	for _, format := range []string{"#,##0.00", "[$-40C]d mmmm yyyy;@", "# ?/?", "0.0E+00;[Red]-0%"} {
		f.Add(tab, texts, format)
	}
	f.Fuzz(func(t *testing.T, tab, texts, format string) {
		const maxRows = 10
		sheets, err := readWorkbook(workbookOf(tab, texts, format), maxRows)
		if err == nil && (len(sheets) != 1 || len(sheets[0].Rows) > maxRows) {
			t.Errorf("%s gives %v", tab, sheets)
		}
	})
}

func TestEmptyCellsCountTowardsTheLimit(t *testing.T) {
	var farApart strings.Builder
	for row := 1; row <= 20_000; row++ {
		fmt.Fprintf(&farApart, `<row r="%d"><c r="XFD%[1]d" s="0"/></row>`, row)
	}
	for _, rows := range []string{farApart.String(), "<row>" + strings.Repeat("<c/>", maxCells+1) + "</row>"} {
		if _, err := readWorkbook(workbookOf("<sheetData>"+rows+"</sheetData>", "", "0"), 10); !errors.Is(err, errWorkbook) {
			t.Errorf("%.40s gives %v", rows, err)
		}
	}
}

func TestAFormulaThatIsNotWorkedOutGoesByItsType(t *testing.T) {
	const formula = `<f>REPT("x",9999999999)</f>`
	row := `<c r="A1" t="str">` + formula + `<v/></c><c r="B1">` + formula + `<v/></c><c r="C1"><v>1</v></c>`
	sheets, err := readWorkbook(workbookOf(`<sheetData><row r="1">`+row+`</row></sheetData>`, "", "0"), 10)
	sitetest.Must(t, err)
	if saved, unsaved := sheets[0].Rows[0][0], sheets[0].Rows[0][1]; saved.Fault != "" || unsaved.Fault == "" {
		t.Errorf("the faults are %q and %q", saved.Fault, unsaved.Fault)
	}
}

func TestFormulasThatAScriptLeftUncalculatedAreAllFound(t *testing.T) {
	const rows, recalculate = 80, `<calcPr calcId="124519" fullCalcOnLoad="1"/>`
	for _, c := range []struct {
		writer, cell, after string
		faults              int
	}{
		{"Excel, for an empty text", `<c t="str"><f>""</f><v/></c>`, "", 0},
		{"Excel, for a zero", `<c s="1"><f>1-1</f><v>0</v></c>`, "", 0},
		{"excelize", `<c t="str"><f>"x"</f></c>`, "", rows},
		{"openpyxl", `<c><f>1+1</f><v/></c>`, recalculate, rows},
		{"XlsxWriter", `<c s="1"><f>1+1</f><v>0</v></c>`, recalculate, rows},
		{"XlsxWriter, given the result", `<c><f>1+1</f><v>2</v></c>`, recalculate, 0},
		{"XlsxWriter, for a plain zero", `<c><v>0</v></c>`, recalculate, 0},
	} {
		data := strings.Repeat("<row>"+c.cell+"<c><v>1</v></c></row>", rows)
		sheets, err := readWorkbook(workbookOf("<sheetData>"+data+"</sheetData>"+c.after, "", "0.00"), rows)
		sitetest.Must(t, err)
		faults := 0
		for _, row := range sheets[0].Rows {
			if row[0].Fault != "" {
				faults++
			}
		}
		if faults != c.faults {
			t.Errorf("%s: %d faults, and not %d", c.writer, faults, c.faults)
		}
	}
}
