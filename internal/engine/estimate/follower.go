package estimate

import "github.com/rota/rota/internal/engine/vector"

// A Follower is a Reader that counts every piece, and so tells states apart far from the
// goal. It scores a state from its parent's notes, outside any tree. It may be asked
// only while its estimate has Chained tests.
type Follower interface {
	// Notes returns a state's notes, which have one length for all states.
	Notes(state []byte) []uint64
	// Score writes a score for each job's outcome. Lower is nearer, but it is no bound.
	Score(scores []int32, jobs []vector.Job, states []byte, notes []uint64)
	// Follow writes the notes of each job's outcome.
	Follow(after []uint64, jobs []vector.Job, states []byte, notes []uint64)
}

// A Mender is a Follower that knows which moves may bring a state nearer. It may be
// asked only while its estimate has Strong tests.
type Mender interface {
	// AppendMending appends a job for each such move of the state with some index.
	AppendMending(jobs []vector.Job, states []byte, i int) []vector.Job
}
