// Package unlisted is what rota's commands ask of a solver beyond its public API. It
// follows how the search is scheduled, so it must stay free to change.
//
// Package solver imports this one, so its Solution and ListOptions are type parameters here.
package unlisted

import (
	"context"
	"iter"
	"time"

	"github.com/rota/rota/puzzle"
)

// A Solver is the further methods of a *solver.Solver.
type Solver[Solution, ListOptions any] interface {
	// SolveParts is SolveBatch for parts of searches. It yields each part's first solution.
	// That is the position's answer if there is none before After, and no earlier one in
	// another share. If there is, it is only some solution, and may take far longer to find.
	//
	// An easy position gets its true answer whatever the part, and Reached is then not called.
	SolveParts(context.Context, []Part[Solution]) iter.Seq2[Solution, error]

	// ListPart is List for a part of the list, given the position's distance, which must
	// be above 0.
	ListPart(ctx context.Context, part Part[Solution], distance int, options ListOptions) iter.Seq2[Solution, error]

	// Forecast returns the length that the last hard search has come to, and roughly how
	// long all of that length will take. Both are 0 if there is no such search, or it has
	// found its solution. Unlike other methods it never waits, so Progress may call it.
	Forecast() (length int, duration time.Duration)

	// OmitMoves leaves the Moves out of later solutions, as they take eleven times the
	// memory of the Indexes. No other call may be under way.
	OmitMoves()
}

// Of returns the [Solver] of a *solver.Solver. Package solver sets it.
var Of func(public any) any

// A Mark is a place in a search, which tries sequences by length and then in move
// order. It means the same whatever the options and the tables.
type Mark struct {
	// Length is the one being tried. All shorter sequences come before the mark.
	Length int
	// Moves are indexes in [puzzle.Puzzle.Moves]. The sequences of that length that
	// start with them come before the mark too, with all the earlier ones. If Moves is
	// empty, none of that length does.
	Moves []int
}

// A Part is some of the search for a position's solutions: what an earlier run left
// undone, or one process's share, or both.
type Part[Solution any] struct {
	Position puzzle.Position
	// After is where the search starts.
	After Mark
	// Share, from 1 to Shares, picks the sequences to try. Together the shares try all
	// of them. Both are 0 for the whole search.
	Share, Shares int
	// Reached, if not nil, is told a few times a second how far a long search has come.
	// Its error ends the work on this Part. It must not call the Solver.
	Reached func(Mark) error
	// Early, if not nil, is told at once what comes of work on this Part beside others,
	// which may be yielded only much later: its solution, or a *search.LimitError
	// with the bound so far. Calls don't overlap, and must not call the Solver.
	Early func(Solution, error)
}
