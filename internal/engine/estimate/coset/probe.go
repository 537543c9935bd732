package coset

import "github.com/rota/rota/internal/engine/vector"

// A candidate is a child that is being probed. Most fail at once, so it is small, and
// its members are not made.
type candidate struct {
	parent        uint32
	birth         birth
	step          uint8    // of its birth's plan
	tight, nearly probeSet // of the probes made so far
}

// sift probes the live candidates, in rounds, until each has failed or is among the passed.
func (s *searcher) sift(parents *level, left int) {
	s.made += int64(len(s.live))
	s.passed = s.passed[:0]
	for len(s.live) > 0 {
		s.locate(parents)
		s.judge(left)
	}
}

// locate finds the spot of each live candidate's next probe, and starts to fetch it.
func (s *searcher) locate(parents *level) {
	s.fetched += int64(len(s.live))
	s.jobs, s.spots = vector.Resize(s.jobs, len(s.live)), vector.Resize(s.spots, len(s.live))
	s.columns = vector.Resize(s.columns, len(s.live))
	jobs, spots, columns, plans := s.jobs, s.spots, s.columns, &s.plans
	for i, c := range s.live {
		step := plans[c.birth].steps[c.step%probes]
		jobs[i] = vector.Job{State: sides*c.parent + uint32(step.side), Transform: uint32(step.view)}
	}
	s.rowViews.Numbers(spots, parents.members[0], jobs)
	classes, kept, rowSpots := s.classes, uint32(len(s.kept)), uint64(s.rowStripes)<<spotShift
	for i, rank := range spots {
		class := classes[rank]
		jobs[i].Transform = jobs[i].Transform*kept + class%(1<<symmetryBits)
		spots[i] = uint64(class>>symmetryBits) * rowSpots
	}
	s.columnViews.Numbers(columns, parents.members[1], jobs)
	for i, column := range columns {
		spots[i] += spotOf(column)
	}
	vector.Prefetch(s.words, spots, spotShift-1)
}

// judge reads the spots. It first drops the candidates that are too far, with no branch to guess.
func (s *searcher) judge(left int) {
	live, slacks, kept := s.live, s.columns[:len(s.live)], 0
	for i, at := range s.spots[:len(live)] {
		slack := left - s.distance(at)
		live[kept], slacks[kept] = live[i], uint64(slack)
		if slack >= 0 {
			kept++
		}
	}
	s.live = live[:0]
	for i, c := range live[:kept] {
		plan := &s.plans[c.birth]
		probe := plan.steps[c.step%probes].probe
		c.tight |= probe & allIfZero(slacks[i])
		c.nearly |= probe & allIfZero(slacks[i]-1)
		c.step++
		switch {
		case plan.next&s.open[c.tight][c.birth.side()] == 0 && left > 0:
		case c.step == plan.count:
			s.passed = append(s.passed, c)
		default:
			s.live = append(s.live, c)
		}
	}
}

func allIfZero(n uint64) (all probeSet) {
	if n == 0 {
		all = ^all
	}
	return all
}
