// Package vector holds the solver's inner loops: rearranging, ranking and
// hashing states, and counting bits. Each has a version in assembly, chosen at
// run time, and a portable one with the same results, which the purego build tag
// selects.
//
// A state is a byte for each sticker, padded to its [Stride]. States travel in
// batches, back to back in one slice.
package vector

import (
	"math"
	"slices"
)

const (
	laneBytes   = 16 // a byte shuffle reaches this far
	vectorBytes = 32
	wideBytes   = 64 // of a vector with VBMI
)

// Stride returns the bytes that a state of n stickers takes in a batch.
func Stride(n int) int { return (n + vectorBytes - 1) / vectorBytes * vectorBytes }

// A Transform makes out[i] = Relabel[in[From[i]]]. A nil Relabel changes no value.
type Transform struct {
	From    []byte
	Relabel []byte
}

// A Job names a state of a batch and a transform to apply to it. The kernels
// trust both indices.
type Job struct{ State, Transform uint32 }

// Jobs returns the jobs that apply every transform to every state, state by state.
func Jobs(states, transforms int) []Job {
	jobs := make([]Job, 0, states*transforms)
	for s := range states {
		for t := range transforms {
			jobs = append(jobs, Job{uint32(s), uint32(t)})
		}
	}
	return jobs
}

// A Shuffler applies a fixed list of transforms.
type Shuffler struct {
	transforms []Transform
	inStride   int
	outStride  int

	// plan holds, for each transform and output vector, a shuffle control for
	// each input lane and then the relabelling, a lane at a time. If it is wide,
	// it holds each transform's From and Relabel, padded to whole wide vectors.
	plan       []byte
	wide       bool
	planStride int
	lanes      int
	valueLanes int
}

// NewShuffler prepares transforms of states with the given number of stickers.
// The transforms have one length of From, and one of Relabel.
func NewShuffler(stickers int, transforms []Transform) *Shuffler {
	s := &Shuffler{transforms: transforms, inStride: Stride(stickers), lanes: lanesFor(stickers)}
	if len(transforms) == 0 {
		return s
	}
	s.outStride = Stride(len(transforms[0].From))
	s.valueLanes = lanesFor(len(transforms[0].Relabel))
	s.wide = haveVBMI() && s.inStride > vectorBytes // smaller states gain nothing
	if !s.wide && len(transforms)*s.outStride*s.lanes > mostPlanBytes {
		return s
	}
	for _, t := range transforms {
		if s.wide {
			s.plan = appendPadded(s.plan, t.From, wideBytes)
			s.plan = appendPadded(s.plan, t.Relabel, allValues)
		} else {
			s.planLanes(t)
		}
	}
	s.planStride = len(s.plan) / len(transforms)
	return s
}

const (
	allValues = math.MaxUint8 + 1
	// A plan by lanes grows with the square of the stickers, and lies outside the
	// memory budget. Past this size there is none, and the portable loop serves.
	mostPlanBytes = 2 << 20
)

func (s *Shuffler) planLanes(t Transform) {
	for first := 0; first < s.outStride; first += vectorBytes {
		for lane := range s.lanes {
			for i := first; i < first+vectorBytes; i++ {
				control := byte(0x80) // the shuffle writes zero
				if i < len(t.From) && int(t.From[i])/laneBytes == lane {
					control = t.From[i] % laneBytes
				}
				s.plan = append(s.plan, control)
			}
		}
		s.plan = appendPadded(s.plan, t.Relabel, laneBytes)
	}
}

// appendPadded appends some bytes, and zeros up to a multiple of a unit.
func appendPadded(to, some []byte, unit int) []byte {
	padding := (unit - len(some)%unit) % unit
	return append(append(to, some...), make([]byte, padding)...)
}

func lanesFor(n int) int { return (n + laneBytes - 1) / laneBytes }

// Len returns the number of transforms.
func (s *Shuffler) Len() int { return len(s.transforms) }

// Apply writes one state to dst for each job. Their padding is unspecified.
func (s *Shuffler) Apply(dst, src []byte, jobs []Job) {
	if len(jobs) > 0 {
		s.apply(dst[:len(jobs)*s.outStride], src, jobs)
	}
}

func (s *Shuffler) applyPortable(dst, src []byte, jobs []Job) {
	for j, job := range jobs {
		t := &s.transforms[job.Transform]
		in, out := src[int(job.State)*s.inStride:], dst[j*s.outStride:][:len(t.From)]
		if t.Relabel == nil {
			for i, from := range t.From {
				out[i] = in[from]
			}
			continue
		}
		for i, from := range t.From {
			out[i] = t.Relabel[in[from]]
		}
	}
}

// Resize returns a slice of length n, in s's room if it can. Its contents are unspecified.
func Resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
