package group

// A Partition is sets of up to 256 points, each named by its first.
type Partition []byte

// NewPartition puts each point in a set of its own.
func NewPartition(points int) Partition { return Partition(Identity(points)) }

// First returns the first point of a point's set.
func (p Partition) First(point byte) byte {
	for p[point] != point {
		p[point] = p[p[point]]
		point = p[point]
	}
	return point
}

// Join makes one set of two points' sets.
func (p Partition) Join(a, b byte) {
	a, b = p.First(a), p.First(b)
	p[max(a, b)] = min(a, b)
}

// JoinAll joins each point with its image.
func (p Partition) JoinAll(perm []byte) {
	for point, image := range perm {
		p.Join(byte(point), image)
	}
}

// Firsts returns First of every point.
func (p Partition) Firsts() []byte {
	firsts := make([]byte, len(p))
	for point := range p {
		firsts[point] = p.First(byte(point))
	}
	return firsts
}
