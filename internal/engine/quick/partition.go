package quick

import "github.com/rota/rota/internal/engine/group"

// A partition is sets of up to 256 points, each named by its first.
type partition []byte

func newPartition(points int) partition { return partition(group.Identity(points)) }

func (p partition) first(point byte) byte {
	for p[point] != point {
		p[point] = p[p[point]]
		point = p[point]
	}
	return point
}

func (p partition) join(a, b byte) {
	a, b = p.first(a), p.first(b)
	p[max(a, b)] = min(a, b)
}

// joinAll joins each point with its image.
func (p partition) joinAll(perm []byte) {
	for point, image := range perm {
		p.join(byte(point), image)
	}
}

func (p partition) firsts() []byte {
	firsts := make([]byte, len(p))
	for point := range p {
		firsts[point] = p.first(byte(point))
	}
	return firsts
}
