package vector

const (
	// SmallState is the most stickers, and values, that a [Numberer] takes: one vector's worth.
	SmallState = vectorBytes
	// MostChunks and MostDigits are what an automaton can read: each chunk has a 32-bit word of the vector.
	MostChunks = vectorBytes / MostDigits
	MostDigits = 4
)

// An Automaton reads a list of digits a chunk at a time, and sums what the edges that it
// takes add. A chunk's digits, least significant first, are the place of its edge among
// those of the node at hand. The first node's edges come first.
type Automaton struct {
	Radix, ChunkDigits int
	Edges              []Edge
}

// An Edge adds to the sum, and says where the next node's edges start.
type Edge struct{ Add, Next uint32 }

// A Numberer applies a transform to a small state and runs an automaton over the outcome.
// It does the work of a [Shuffler] and a [Reader] without the state leaving a register.
type Numberer struct {
	plans  []numberPlan
	edges  []Edge
	chunks int
	// A chunk's number is the weighted sum of its two pairs of weighted digits.
	digitWeights [vectorBytes]byte
	pairWeights  [vectorBytes / 2]uint16
}

// A numberPlan is a transform whose outcome is spread out, a chunk to a word.
type numberPlan struct{ from, relabel [vectorBytes]byte }

// NewNumberer prepares transforms that have one length of From, and a Relabel.
func NewNumberer(a Automaton, transforms []Transform) *Numberer {
	n := &Numberer{edges: a.Edges, plans: make([]numberPlan, len(transforms))}
	for digit := range transforms[0].From {
		chunk, within := digit/a.ChunkDigits, digit%a.ChunkDigits
		at := chunk*MostDigits + within
		n.chunks = chunk + 1
		n.digitWeights[at] = []byte{1, byte(a.Radix)}[within%2]
		n.pairWeights[at/2] = []uint16{1, uint16(a.Radix * a.Radix)}[within/2]
		for i, t := range transforms {
			n.plans[i].from[at] = t.From[digit]
		}
	}
	for i, t := range transforms {
		copy(n.plans[i].relabel[:], t.Relabel)
	}
	return n
}

// Len returns the number of transforms.
func (n *Numberer) Len() int { return len(n.plans) }

// Numbers sets sums[j] to the automaton's sum for the outcome of jobs[j].
func (n *Numberer) Numbers(sums []uint64, states []byte, jobs []Job) {
	if len(jobs) > 0 {
		n.numbers(sums[:len(jobs)], states, jobs)
	}
}

func (n *Numberer) numbersPortable(sums []uint64, states []byte, jobs []Job) {
	for j, job := range jobs {
		plan, state := &n.plans[job.Transform], states[int(job.State)*SmallState:]
		var sum, node uint32
		for chunk := range n.chunks {
			for at := chunk * MostDigits; at < (chunk+1)*MostDigits; at++ {
				digit := plan.relabel[state[plan.from[at]]]
				node += uint32(digit) * uint32(n.digitWeights[at]) * uint32(n.pairWeights[at/2])
			}
			sum += n.edges[node].Add
			node = n.edges[node].Next
		}
		sums[j] = uint64(sum)
	}
}
