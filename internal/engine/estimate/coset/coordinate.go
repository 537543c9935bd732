package coset

import (
	"context"
	"slices"

	"github.com/rota/rota/internal/engine/group"
	"github.com/rota/rota/internal/engine/vector"
)

// A kind is the pieces of a pool that a coloring makes alike.
type kind struct {
	count  int
	colors []byte // one for each twist that shows
}

func (p *pool) kinds(c coloring) (kinds []kind) {
	for first := 0; first < len(c); first += p.twists {
		k := slices.IndexFunc(kinds, func(k kind) bool { return slices.Contains(k.colors, c[first]) })
		if k >= 0 {
			kinds[k].count++
			continue
		}
		colors := []byte{c[first]}
		for point := p.turn(first); c[point] != c[first]; point = p.turn(point) {
			colors = append(colors, c[point])
		}
		kinds = append(kinds, kind{1, colors})
	}
	return kinds
}

// lastTwistFollows reports whether the other cells' twists tell the last one's.
func (p *pool) lastTwistFollows(kinds []kind) bool {
	return p.twistsSum && !slices.ContainsFunc(kinds, func(k kind) bool { return len(k.colors) < p.twists })
}

// arrangements returns the size of a coloring's coordinate.
func (p *pool) arrangements(c coloring) float64 {
	kinds := p.kinds(c)
	ways, placed := 1.0, 0
	for _, k := range kinds {
		for i := range k.count {
			placed++
			ways = ways * float64(placed*len(k.colors)) / float64(i+1)
		}
	}
	if p.lastTwistFollows(kinds) {
		ways /= float64(p.twists)
	}
	return ways
}

// A coordinate numbers the ways in which a colored pool can look. For the edges of a
// cube, with the middle layer's four (m) told from the other eight (o):
//
//	kinds   o o m o m o o o m o o m     one of 495 orders, as in a dictionary
//	twists  0 1 1 0 0 0 1 0 1 1 0 (1)   one of 2,048; the last follows from the rest
//	rank    order * 2,048 + twists
//
// So a move takes each run of 2,048 ranks to one other run, which spares the cache.
// A look has a value for each point: its kind's first value, plus its twist.
type coordinate struct {
	*pool
	size   int
	values group.Perm // the solved look
	kinds  []kind
	first  []int // each kind's first value, and then the number of values
	// twistings is the ranks for each order of the kinds.
	twistings   int
	lastFollows bool
	automaton   vector.Automaton // from the values of each cell's side 0 to the rank
}

func newCoordinate(p *pool, c coloring) *coordinate {
	co := &coordinate{pool: p, size: int(p.arrangements(c)), kinds: p.kinds(c), first: []int{0}}
	co.lastFollows = p.lastTwistFollows(co.kinds)
	valueOf := make(group.Perm, len(c))
	for k, kind := range co.kinds {
		for twist, color := range kind.colors {
			valueOf[color] = byte(co.first[k] + twist)
		}
		co.first = append(co.first, co.first[k]+len(kind.colors))
	}
	co.values = valueOf.Then(group.Perm(c))
	co.twistings = co.size / orders(co.counts())
	co.compile()
	return co
}

func (co *coordinate) counts() (counts []byte) {
	for _, k := range co.kinds {
		counts = append(counts, byte(k.count))
	}
	return counts
}

// orders returns the ways to line up so many pieces of each kind.
func orders(counts []byte) int {
	ways, placed := 1, 0
	for _, count := range counts {
		for i := range int(count) {
			placed++
			ways = ways * placed / (i + 1)
		}
	}
	return ways
}

// cellsRead returns how many cells it takes to tell the rank.
func (co *coordinate) cellsRead() int {
	if co.lastFollows {
		return co.cells - 1
	}
	return co.cells
}

// compile makes the automaton, whose nodes are the pieces still to come.
func (co *coordinate) compile() {
	const mostEdges = 256 // of a node, so that the automaton stays in the cache
	radix, read := co.first[len(co.kinds)], co.cellsRead()
	digits, edges := 0, 1
	for digits < vector.MostDigits && (edges*radix <= mostEdges || digits*vector.MostChunks < read) {
		digits++
		edges *= radix
	}
	a := vector.Automaton{Radix: radix, ChunkDigits: digits}
	starts := map[string]int{}
	var node func(cell int, left []byte) int
	node = func(cell int, left []byte) int {
		if start, ok := starts[string(left)]; ok || cell == read {
			return start
		}
		start, end := len(a.Edges), min(cell+digits, read)
		starts[string(left)] = start
		a.Edges = append(a.Edges, make([]vector.Edge, edges)...)
		var fill func(cell, edge, weight, sum int)
		fill = func(cell, edge, weight, sum int) {
			if cell == end {
				next := node(cell, left)
				a.Edges[edge] = vector.Edge{Add: uint32(sum), Next: uint32(next)}
				return
			}
			co.branch(left, func(value, offset int) { fill(cell+1, edge+weight*value, weight*radix, sum+offset) })
		}
		fill(cell, start, 1, 0)
		return start
	}
	node(0, co.counts())
	co.automaton = a
}

// branch calls visit for each value that the next cell may have, with what that adds to
// the rank. Meanwhile the piece is missing from left.
func (co *coordinate) branch(left []byte, visit func(value, offset int)) {
	weight := 1 // of this cell's twist
	for k, kind := range co.kinds {
		for range kind.count - int(left[k]) {
			weight *= len(kind.colors)
		}
	}
	earlier := 0 // orders
	for k, kind := range co.kinds {
		if left[k] == 0 {
			continue
		}
		left[k]--
		for twist := range kind.colors {
			visit(co.first[k]+twist, earlier*co.twistings+twist*weight)
		}
		earlier += orders(left)
		left[k]++
	}
}

// solvedRank returns the rank of the solved look.
func (co *coordinate) solvedRank() uint64 {
	none, member := group.Identity(co.points()), make([]byte, lookBytes)
	copy(member, none)
	var r ranker
	return r.rank(co.numberer([]vector.Transform{co.view(none, none, none)}), member, vector.Jobs(1, 1))[0]
}

// numberer returns what ranks the outcomes of some views.
func (co *coordinate) numberer(views []vector.Transform) *vector.Numberer {
	return vector.NewNumberer(co.automaton, views)
}

// lookBytes is the room that a look, or a member, takes in a batch.
const lookBytes = vector.SmallState

// writeLooks writes every look, in the order of their ranks.
func (co *coordinate) writeLooks(ctx context.Context, looks []byte) error {
	left, order := co.counts(), make([]int, co.cells)
	var place func(cell int)
	place = func(cell int) {
		for k := range left {
			if left[k] > 0 && ctx.Err() == nil {
				left[k]--
				order[cell] = k
				place(cell + 1)
				left[k]++
			}
		}
		for twists := 0; cell == co.cells && twists < co.twistings; twists++ {
			co.writeLook(looks, order, twists)
			looks = looks[lookBytes:]
		}
	}
	place(0)
	return ctx.Err()
}

func (co *coordinate) writeLook(look []byte, order []int, twists int) {
	owed := 0 // by the last cell, to bring the sum of the twists to that of the solved look
	for cell, k := range order {
		shown := len(co.kinds[k].colors)
		twist := int(uint32(twists) % uint32(shown))
		twists = int(uint32(twists) / uint32(shown))
		if co.lastFollows {
			owed += int(co.values[cell*co.twists]) + shown - twist // first values are multiples of shown
			if cell == co.cells-1 {
				twist = owed % shown
			}
		}
		for side := range co.twists {
			look[cell*co.twists+side] = byte(co.first[k] + twist)
			twist++
			if twist == shown {
				twist = 0
			}
		}
	}
}

// view returns the transform from a member x to what the automaton reads of the image
// of before·x·after under a symmetry.
func (co *coordinate) view(before, after, symmetry group.Perm) vector.Transform {
	return vector.Transform{
		From:    co.firstSides(after.Then(symmetry)),
		Relabel: co.values.Then(symmetry.Inverse()).Then(before),
	}
}

// follow is view from the look of x, with nothing before it. The coloring must respect the symmetry.
func (co *coordinate) follow(after, symmetry group.Perm) vector.Transform {
	relabel := make([]byte, co.first[len(co.kinds)])
	for point, from := range symmetry {
		relabel[co.values[from]] = co.values[point]
	}
	return vector.Transform{From: co.firstSides(after.Then(symmetry)), Relabel: relabel}
}

func (co *coordinate) firstSides(points group.Perm) []byte {
	sides := make([]byte, co.cellsRead())
	for cell := range sides {
		sides[cell] = points[cell*co.twists]
	}
	return sides
}

// A ranker is one thread's room for ranking a batch.
type ranker struct{ ranks []uint64 }

// rank returns the rank of each job's outcome, in a slice that it reuses.
func (r *ranker) rank(views *vector.Numberer, from []byte, jobs []vector.Job) []uint64 {
	r.ranks = vector.Resize(r.ranks, len(jobs))
	views.Numbers(r.ranks, from, jobs)
	return r.ranks
}
