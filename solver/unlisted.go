package solver

import "github.com/rota/rota/internal/engine/unlisted"

// An unlistedSolver has the methods that [unlisted.Solver] describes.
type unlistedSolver struct{ *Solver }

type searchPart = unlisted.Part[Solution]

func init() {
	unlisted.Of = func(public any) any { return unlistedSolver{public.(*Solver)} }
}

var _ unlisted.Solver[Solution, ListOptions] = unlistedSolver{}

func (s unlistedSolver) OmitMoves() { s.omitsMoves = true }
