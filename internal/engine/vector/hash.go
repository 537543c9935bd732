package vector

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	vectorLanes = 16 // 16-bit lanes in a vector
	bankVectors = 4  // vectors that the kernel keeps in registers

	spread = 0x9e3779b97f4a7c15 // odd, so multiplying loses nothing
)

// TermReach is how many neighbouring stickers one term can read from.
const TermReach = 8

// A Term is one part of a hash. The low Bits of some stickers' values, the first
// lowest, make a number n of up to 8 bits, which selects row Row+n.
type Term struct {
	First  uint8 // of the stickers
	Others uint8 // bit i stands for the sticker First+i
	Bits   uint8
	Row    int32
}

// A Hasher computes keys that don't depend on the order of lanes.
//
// It XORs rows of 16-bit lanes together, and then sums the lanes' squares and
// cubes. With a lane for each symmetry of a puzzle, symmetric states have the
// same lanes in another order, and so the same key, at a fraction of the cost
// of finding a canonical state.
type Hasher struct {
	banks []bank
	loads float64 // for each key
}

// A bank is as many lanes as one pass of the kernel covers.
type bank struct {
	rows     []uint64 // four lanes to a word
	rowBytes int
	inStride int
	terms    []uint64
	wide     bool   // some term is more than one sticker's whole value
	spans    []span // the state's own terms, then each transform's
}

// A term's first word holds the sticker that it reads, and in the upper half its row's
// offset in bytes. A wide bank's terms go on with a mask and a weight: the number is
// then the top byte of (the 8 bytes from that sticker on)&mask*weight. A puzzle may have
// half a million terms, but only a small one has wide banks.
const (
	wordBytes       = 8
	narrowTermBytes = wordBytes
	wideTermBytes   = 3 * wordBytes
)

func (b *bank) termWords() int {
	if b.wide {
		return wideTermBytes / wordBytes
	}
	return narrowTermBytes / wordBytes
}

func (b *bank) addTerm(t Term) {
	first, rowOffset := int(t.First), uint64(int(t.Row)*b.rowBytes)<<32
	if !b.wide {
		b.terms = append(b.terms, rowOffset|uint64(first))
		return
	}
	var mask, weight uint64
	window, taken := min(first, b.inStride-TermReach), 0
	for read := t.Others | 1; read != 0; read &= read - 1 {
		shift := 8 * (first + bits.TrailingZeros8(read) - window)
		mask |= (1<<t.Bits - 1) << shift
		weight |= 1 << (56 - shift + taken)
		taken += int(t.Bits)
	}
	b.terms = append(b.terms, rowOffset|uint64(window), mask, weight)
}

// A span is a run of terms, in bytes from the first of all.
type span struct{ first, end uint32 }

// Lanes returns how many lanes a hasher works on when given at least n.
func Lanes(n int) int { return (n + vectorLanes - 1) / vectorLanes * vectorLanes }

// NewHasher returns a hasher under which a state's lanes are the XOR of the
// base terms, and transform t changes them by the XOR of changes[t]. Every row
// has the same length, a value of [Lanes].
func NewHasher(stickers int, rows [][]uint16, base []Term, changes [][]Term) *Hasher {
	h := new(Hasher)
	lanes, lists := len(rows[0]), append([][]Term{base}, changes...)
	count, wide := 0, false
	for _, terms := range lists {
		count += len(terms)
		wide = wide || slices.ContainsFunc(terms, func(t Term) bool { return t.Bits < 8 })
	}
	for first := 0; first < lanes; first += bankVectors * vectorLanes {
		width := min(lanes-first, bankVectors*vectorLanes)
		b := bank{rowBytes: 2 * width, inStride: Stride(stickers), wide: wide, rows: make([]uint64, len(rows)*width/4)}
		for r, row := range rows {
			for i, lane := range row[first : first+width] {
				b.rows[(r*width+i)/4] |= uint64(lane) << (i % 4 * 16)
			}
		}
		b.terms = make([]uint64, 0, count*b.termWords())
		for _, terms := range lists {
			start := len(b.terms)
			for _, t := range terms {
				b.addTerm(t)
			}
			b.spans = append(b.spans, span{uint32(start * wordBytes), uint32(len(b.terms) * wordBytes)})
		}
		h.banks = append(h.banks, b)
		h.loads += float64(count*b.rowBytes/vectorBytes) / float64(len(changes))
	}
	return h
}

// Keys sets keys[j] to the key of the state that jobs[j] makes, without making
// it. Jobs on one state are cheapest next to each other.
func (h *Hasher) Keys(keys []uint64, states []byte, jobs []Job) {
	if len(jobs) == 0 {
		return
	}
	keys = keys[:len(jobs)]
	clear(keys)
	for i := range h.banks {
		h.banks[i].add(keys, states, jobs)
	}
}

// LoadsPerKey returns the vectors that Keys loads for a typical job.
func (h *Hasher) LoadsPerKey() float64 { return h.loads }

// Slot maps a key evenly onto the indices below n.
func Slot(key uint64, n int) uint64 {
	slot, _ := bits.Mul64(key*spread, uint64(n))
	return slot
}

func (b *bank) addPortable(keys []uint64, states []byte, jobs []Job) {
	type laneWords [bankVectors * vectorLanes / 4]uint64
	words := b.rowBytes / 8
	mix := func(lanes *laneWords, state []byte, s span) {
		for t := range slices.Chunk(b.terms[s.first/wordBytes:s.end/wordBytes], b.termWords()) {
			sticker, rowOffset := uint32(t[0]), int(t[0]>>32)
			number := uint64(state[sticker])
			if b.wide {
				mask, weight := t[1], t[2]
				number = binary.LittleEndian.Uint64(state[sticker:]) & mask * weight >> 56
			}
			for i, w := range b.rows[rowOffset/wordBytes+int(number)*words:][:words] {
				lanes[i] ^= w
			}
		}
	}
	var base laneWords
	for j, job := range jobs {
		state := states[int(job.State)*b.inStride:]
		if j == 0 || job.State != jobs[j-1].State {
			base = laneWords{}
			mix(&base, state, b.spans[0])
		}
		lanes := base
		mix(&lanes, state, b.spans[1+job.Transform])
		squares, cubes := int32(keys[j]), int32(keys[j]>>32)
		for _, w := range lanes[:words] {
			for range 4 {
				lane := int16(w)
				squares += int32(lane) * int32(lane)
				cubes += int32(lane) * int32(lane*lane)
				w >>= 16
			}
		}
		keys[j] = uint64(uint32(squares)) | uint64(uint32(cubes))<<32
	}
}
