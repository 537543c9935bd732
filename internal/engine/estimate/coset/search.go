package coset

import (
	"math/bits"

	"github.com/rota/rota/internal/engine/vector"
)

// A node is a state that has passed its probes.
type node struct {
	next [sides]moveSet // the moves that are still worth making on each side
	root uint32
	// nearly holds the probes that say one less than the moves left. They are tight in a child that they can't tell from it.
	nearly probeSet
}

// A level is a batch of nodes at one depth.
type level struct {
	nodes   []node
	members [2][]byte // for each pool, both sides of each node
}

// A searcher is one thread's search from both ends.
type searcher struct {
	*prover
	levels []level // by the moves left
	found  []bool  // by root

	live, passed  []candidate
	jobs          []vector.Job
	spots         []spot
	columns       []uint64
	made, fetched int64 // nodes and entries
}

// batchSize is roughly how many candidates are tested together.
const batchSize = 1024

// descend marks the roots that have a solution under the nodes with so many moves left.
func (s *searcher) descend(left int) {
	parents := &s.levels[left]
	if left == 0 {
		s.collect(parents)
		return
	}
	children := &s.levels[left-1]
	for parent := 0; parent < len(parents.nodes); {
		for ; parent < len(parents.nodes) && len(s.live) < batchSize; parent++ {
			if n := &parents.nodes[parent]; !s.found[n.root] {
				s.branch(n, parent)
			}
		}
		s.sift(parents, left-1)
		s.makePassed(children, parents, left-1)
		if len(children.nodes) > 0 {
			s.descend(left - 1)
		}
	}
}

func (s *searcher) collect(leaves *level) {
	for i, n := range leaves.nodes {
		solved := true
		for p, pool := range s.pools() {
			member := leaves.members[p][sides*i*lookBytes:]
			for point := range pool.points() {
				solved = solved && member[point] == byte(point)
			}
		}
		s.found[n.root] = s.found[n.root] || solved
	}
}

// branch makes a candidate of each of a node's children, on the side that has fewer.
func (s *searcher) branch(n *node, parent int) {
	side := front
	if bits.OnesCount64(n.next[back]) < bits.OnesCount64(n.next[front]) {
		side = back
	}
	live := s.live
	for moves := n.next[side]; moves != 0; moves &= moves - 1 {
		b := birthOf(side, bits.TrailingZeros64(moves))
		live = append(live, candidate{parent: uint32(parent), birth: b, tight: n.nearly & s.plans[b].kept})
	}
	s.live = live
}

// makePassed makes nodes of the candidates that passed, if they have moves to go on with.
func (s *searcher) makePassed(children, parents *level, left int) {
	children.nodes, s.jobs = children.nodes[:0], s.jobs[:0]
	for _, c := range s.passed {
		parent := &parents.nodes[c.parent]
		child := node{root: parent.root, nearly: c.nearly}
		for side := range sides {
			child.next[side] = parent.next[side]
			if side == c.birth.side() && c.birth.move() < s.moves {
				child.next[side] = s.plans[c.birth].next
			}
			child.next[side] &= s.open[c.tight][side]
		}
		if left > 0 && (child.next[front] == 0 || child.next[back] == 0) {
			continue
		}
		children.nodes = append(children.nodes, child)
		for side := range sides {
			variant := s.variant(side, c.birth.side(), c.birth.move())
			s.jobs = append(s.jobs, vector.Job{State: sides*c.parent + uint32(side), Transform: uint32(variant)})
		}
	}
	for p, mover := range s.movers {
		children.members[p] = vector.Resize(children.members[p], len(s.jobs)*lookBytes)
		mover.Apply(children.members[p], parents.members[p], s.jobs)
	}
}
