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
	length, tables, compressed := binary.BigEndian.Uint32(data[8:]), binary.BigEndian.Uint16(data[12:]), binary.BigEndian.Uint32(data[20:])
	switch {
	case int64(length) > int64(len(data)):
		return errCut
	case int64(length) < int64(len(data)), tables == 0, compressed == 0, compressed > length-headerSize:
		return errDamaged
	}
	return nil
}

func probeTTF(data []byte) error {
	const headerSize, entrySize = 12, 16
	if _, err := sfnt.Parse(data); err != nil {
		return errDamaged
	}
	// Parsing reads only the tables that it needs.
	for i := range int(binary.BigEndian.Uint16(data[4:])) {
		entry := data[headerSize+i*entrySize:]
		if int64(binary.BigEndian.Uint32(entry[8:]))+int64(binary.BigEndian.Uint32(entry[12:])) > int64(len(data)) {
			return errCut
		}
	}
	return nil
}
