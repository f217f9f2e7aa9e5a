package cache

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/fxamacker/cbor/v2"

	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/workers"
)

type index struct {
	Records map[string]*record
	Blobs   map[digest.Sum]location
	Sums    map[string]*stampedSum
}

// tables are stored apart, so that they are read and written side by side. Each follows its hash and its length.
func (x *index) tables() []any { return []any{&x.Sums, &x.Records, &x.Blobs} }

const tableHeader = len(digest.Sum{}) + 8

func (x *index) encode() io.Reader {
	tables := x.tables()
	stored := make([]io.Reader, len(tables))
	_ = workers.Each(len(tables), func(i int) error {
		data, _ := cbor.Marshal(tables[i]) // plain data, and quicker for being in no order
		sum := digest.Of(data)
		header := binary.LittleEndian.AppendUint64(sum[:], uint64(len(data)))
		stored[i] = io.MultiReader(bytes.NewReader(header), bytes.NewReader(data))
		return nil
	})
	return io.MultiReader(stored...)
}

func (x *index) decode(data []byte) error {
	tables := x.tables()
	stored, sums := make([][]byte, len(tables)), make([]digest.Sum, len(tables))
	for i := range tables {
		if len(data) < tableHeader {
			return ErrDamaged
		}
		sums[i] = digest.Sum(data)
		length := binary.LittleEndian.Uint64(data[len(sums[i]):])
		data = data[tableHeader:]
		if length > uint64(len(data)) {
			return ErrDamaged
		}
		stored[i], data = data[:length], data[length:]
	}
	return workers.Each(len(tables), func(i int) error {
		if digest.Of(stored[i]) != sums[i] {
			return ErrDamaged
		}
		return decode(stored[i], tables[i])
	})
}
