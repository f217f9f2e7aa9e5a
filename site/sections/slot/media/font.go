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

// probeTTF leaves it to the parser, which also refuses a font whose tables run past its end.
func probeTTF(data []byte) error {
	if _, err := sfnt.Parse(data); err != nil {
		return errDamaged
	}
	return nil
}
