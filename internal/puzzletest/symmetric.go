package puzzletest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/rota/rota/puzzle"
)

// A Pool is a set of so many distinct pieces, with so many twists each.
type Pool struct{ Cells, Twists int }

// Symmetric returns a random puzzle with a symmetry, which may be a mirror: its moves are two
// random ones and their images. The first moves few pieces, so it keeps some colorings.
func Symmetric(r *rand.Rand, pools ...Pool) *puzzle.Puzzle {
	d := puzzle.Definition{Metric: []puzzle.Metric{puzzle.Inverses, puzzle.Powers}[r.IntN(2)]}
	var twists []int // by cell
	for i, pool := range pools {
		set := puzzle.SetDefinition{Name: fmt.Sprint("set", i), Twists: pool.Twists}
		for range pool.Cells {
			set.Pieces = append(set.Pieces, fmt.Sprint("p", len(twists)))
			twists = append(twists, pool.Twists)
		}
		d.Sets = append(d.Sets, set)
	}
	symmetry, sense := randomMove(r, pools, len(twists)), 1-2*r.IntN(2)
	const mostImages, few = 4, 2
	for _, moved := range []int{few, len(twists)} {
		move := randomMove(r, pools, moved)
		for range mostImages {
			move.Name = fmt.Sprintf("%c", 'A'+len(d.Moves))
			d.Moves = append(d.Moves, move)
			move = image(move, symmetry, sense, twists)
			same := func(other puzzle.MoveDefinition) bool {
				return slices.Equal(other.From, move.From) && slices.Equal(other.Twist, move.Twist)
			}
			if slices.ContainsFunc(d.Moves, same) {
				break
			}
		}
	}
	return Must(puzzle.New(d))
}

// randomMove stirs so many of each pool's first cells. In a pool with an even number of
// cells, it keeps the sum of the twists.
func randomMove(r *rand.Rand, pools []Pool, most int) (move puzzle.MoveDefinition) {
	for _, pool := range pools {
		first, moved, sum := len(move.From), min(most, pool.Cells), 0
		for cell := range pool.Cells {
			move.From, move.Twist = append(move.From, first+cell), append(move.Twist, 0)
		}
		for cell, from := range r.Perm(moved) {
			move.From[first+cell] = first + from
			move.Twist[first+cell] = r.IntN(pool.Twists)
			sum += move.Twist[first+cell]
		}
		if pool.Cells%2 == 0 {
			move.Twist[first] = (move.Twist[first] + (pool.Twists-1)*sum) % pool.Twists
		}
	}
	return move
}

// image returns a move as it is seen after a symmetry, whose sense is -1 if it is a mirror.
func image(move, symmetry puzzle.MoveDefinition, sense int, twists []int) puzzle.MoveDefinition {
	to, offset := symmetry.From, symmetry.Twist
	next := puzzle.MoveDefinition{From: make([]int, len(to)), Twist: make([]int, len(to))}
	for cell, from := range move.From {
		next.From[to[cell]] = to[from]
		next.Twist[to[cell]] = (sense*move.Twist[cell] + offset[from] - offset[cell] + 2*twists[cell]) % twists[cell]
	}
	return next
}
