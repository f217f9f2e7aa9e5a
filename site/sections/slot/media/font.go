package media

import (
	"encoding/binary"

	"golang.org/x/image/font/sfnt"
)

// probeWOFF2 checks the header against the file; the tables stay compressed.
func probeWOFF2(data []byte) error {
	const headerSize = 48
	if len(data) < headerSize {
		return errCut
	}
	length := binary.BigEndian.Uint32(data[8:])
	tables := binary.BigEndian.Uint16(data[12:])
	compressed := binary.BigEndian.Uint32(data[20:])
	switch {
	case int64(length) > int64(len(data)):
		return errCut
	case int64(length) < int64(len(data)), tables == 0, compressed == 0, compressed > length-headerSize:
		return errDamaged
	}
	return nil
}

// probeTTF looks whether every table is there, and leaves the rest to the parser.
func probeTTF(data []byte) error {
	const countAt, recordsAt, recordSize = 4, 12, 16
	font := box(data)
	count := int(font.number(countAt, 2))
	if len(font) < recordsAt+count*recordSize {
		return errCut
	}
	for i := range count {
		record := font.from(recordsAt + i*recordSize)
		offset, length := record.number(8, 4), record.number(12, 4)
		if offset+length > uint64(len(font)) {
			return errCut
		}
	}
	if _, err := sfnt.Parse(data); err != nil {
		return errDamaged
	}
	return nil
}
