package vector

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func plainNumber(a Automaton, t Transform, state []byte) uint64 {
	var sum, node uint32
	for chunk := range slices.Chunk(t.From, a.ChunkDigits) {
		weight := 1
		for _, from := range chunk {
			node += uint32(weight * int(t.Relabel[state[from]]))
			weight *= a.Radix
		}
		sum, node = sum+a.Edges[node].Add, a.Edges[node].Next
	}
	return uint64(sum)
}

func TestNumbererFollowsItsDefinition(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		const nodes = 3
		r := rand.New(rand.NewPCG(1, 1))
		for range 100 {
			a := Automaton{ChunkDigits: 1 + r.IntN(MostDigits)}
			a.Radix = 2 + r.IntN([]int{31, 31, 9, 5}[a.ChunkDigits-1])
			edges := 1
			for range a.ChunkDigits {
				edges *= a.Radix
			}
			for range nodes * edges {
				a.Edges = append(a.Edges, Edge{r.Uint32() >> 4, uint32(r.IntN(nodes) * edges)})
			}
			transforms, digits := make([]Transform, 3), 1+r.IntN(MostChunks*a.ChunkDigits)
			for i := range transforms {
				transforms[i] = Transform{randomBytes(r, digits, SmallState), randomBytes(r, SmallState, a.Radix)}
			}
			states, jobs := randomBytes(r, 2*SmallState, SmallState), Jobs(2, 3)
			got := make([]uint64, len(jobs))
			NewNumberer(a, transforms).Numbers(got, states, jobs)
			for j, job := range jobs {
				if want := plainNumber(a, transforms[job.Transform], states[job.State*SmallState:]); got[j] != want {
					t.Fatalf("%d digits of radix %d, %d a chunk: got %d, want %d", digits, a.Radix, a.ChunkDigits, got[j], want)
				}
			}
		}
	})
}
