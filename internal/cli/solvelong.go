package cli

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rota/rota/internal/checkpoint"
	"github.com/rota/rota/internal/engine/unlisted"
	"github.com/rota/rota/internal/loaded"
	"github.com/rota/rota/puzzle"
	"github.com/rota/rota/search"
	"github.com/rota/rota/solver"
)

// longFlags are for work that one run won't finish: --checkpoint, --share, --min-depth and --offset.
type longFlags struct {
	checkpoint       checkpointFlag
	share            shareFlag
	minDepth, offset int
}

// mostMinDepth is far past any length that a search can prove.
const mostMinDepth = 1000

func (f *longFlags) add(command *cobra.Command) {
	countFlag(command, &f.minDepth, "min-depth", "take it as proved that no solution has fewer than `N` moves", 0, mostMinDepth)
	f.checkpoint.add(command)
	command.Flags().Var(&f.share, "share", "do one of N shares of the search, into the checkpoint FILE.K, for \"rota merge\"")
	countFlag(command, &f.offset, "offset", "print as if `N` positions came before, so that the parts of a batch join", 0, math.MaxInt32)
}

func (f solveFlags) checkLong() error {
	switch {
	case f.share.count > 0 && f.checkpoint == "":
		return usageErrorf("--share needs --checkpoint FILE: share K keeps its results in FILE.K, for \"rota merge\"")
	case f.maxDepth.excludes(f.minDepth):
		return usageErrorf("--min-depth %d is above --max-depth %d", f.minDepth, f.maxDepth)
	}
	return nil
}

// A shareFlag is the value of --share, or zero.
type shareFlag struct{ number, count int }

func (s *shareFlag) Type() string { return "K/N" }

func (s *shareFlag) String() string {
	if s.count == 0 {
		return ""
	}
	return fmt.Sprint(s.number, "/", s.count)
}

func (s *shareFlag) Set(text string) error {
	k, n, _ := strings.Cut(text, "/")
	number, errK := strconv.Atoi(strings.TrimSpace(k))
	count, errN := strconv.Atoi(strings.TrimSpace(n))
	if errK != nil || errN != nil || number < 1 || number > count || count > checkpoint.MostShares {
		return fmt.Errorf("give K/N, such as 3/16, with K from 1 to N, and N at most %d", checkpoint.MostShares)
	}
	*s = shareFlag{number, count}
	return nil
}

// header returns the question that the flags ask.
func (f solveFlags) header(p *puzzle.Puzzle) checkpoint.Header {
	h := newHeader("solve", p, f.maxDepth)
	h.Share, h.Shares, h.Format = f.share.number, f.share.count, f.format
	for name, value := range map[string]int{"min-depth": f.minDepth, "offset": f.offset, "slack": f.slack, "limit": f.limit} {
		if value > 0 {
			h.Flags[name] = value
		}
	}
	for name, given := range map[string]bool{"all": f.lists(), "distinct": f.distinct} {
		if given {
			h.Flags[name] = 1
		}
	}
	return h
}

// withCheckpoint runs solve, which reads the input, with the batcher keeping any checkpoint.
func (b *batcher) withCheckpoint(solve func() error) (err error) {
	flags, out := b.given, b.answers.out
	if flags.checkpoint == "" {
		return b.answers.conclude(solve())
	}
	journal, err := checkpoint.Open(b.reading, string(flags.checkpoint), flags.header(b.puzzle.Puzzle), out.notef)
	if err != nil {
		return explainStop(err, "")
	}
	b.run = checkpoint.NewRun(journal)
	err = solve()
	if err == nil {
		err = b.run.End()
	}
	finished := err == nil && b.answers.stop == nil && b.ahead == nil
	if failed := b.run.Close(finished); err == nil || isStop(err) {
		err = cmp.Or(failed, err)
	}
	if flags.share.count == 0 {
		return b.answers.conclude(err)
	}
	b.answers.printTotals()
	switch err = cmp.Or(err, b.answers.stop); {
	case err != nil:
		return explainStop(err, fmt.Sprintf(" in share %v; the same command goes on from there", &flags.share))
	case b.ahead != nil:
		out.notef("share %v is %v; run it again once the others have caught up", &flags.share, b.ahead)
	}
	return nil
}

// solveFromMinDepth is solve for positions with a bound, and no checkpoint.
func (b *batcher) solveFromMinDepth(entries []puzzle.Entry) error {
	parts := make([]loaded.Part, len(entries))
	for i, entry := range entries {
		parts[i] = loaded.Part{Position: entry.Position, After: unlisted.Mark{Length: b.given.minDepth}}
	}
	return b.answerEach(entries, b.puzzle.Engine.SolveParts(b.solving, parts), func(i, distance int) iter.Seq2[solver.Solution, error] {
		return b.puzzle.Engine.ListPart(b.solving, parts[i], distance, b.answers.flags.listOptions())
	})
}

// solveKept is solve with a checkpoint.
func (b *batcher) solveKept(entries []puzzle.Entry) error {
	flags, format := b.answers.flags, b.answers.format
	common := checkpoint.Asked{
		List: flags.lists(), Slack: max(flags.slack, 0), Source: b.answers.source,
		Packed: format.MoveSeparator == "", GoalLine: format.GoalLine, AlwaysSolvable: format.AlwaysSolvable,
	}
	if flags.maxDepth != noDepthLimit {
		common.MaxDepth = new(int(flags.maxDepth))
	}
	rules, jobs := checkpoint.RulesOf(b.puzzle.Puzzle), make([]checkpoint.Job, len(entries))
	for i, entry := range entries {
		jobs[i] = checkpoint.Job{Position: entry.Position, Asked: common}
		jobs[i].Digest, jobs[i].Name, jobs[i].Line = rules.Digest(entry.Position), entry.Name, entry.Line
	}
	if err := b.run.Add(b.solving, b.puzzle, jobs); err != nil {
		return err
	}
	list := func(i, distance int) iter.Seq2[solver.Solution, error] {
		return b.run.List(b.solving, jobs[i], distance, flags.listOptions(), flags.limit)
	}
	if flags.share.count > 0 {
		return b.doShare(b.run.Solve(b.solving, jobs), list)
	}
	return b.answerEach(entries, b.run.Solve(b.solving, jobs), list)
}

// A listMaker returns the list of the i'th of some positions, given its distance.
type listMaker func(i, distance int) iter.Seq2[solver.Solution, error]

func (b *batcher) answerEach(entries []puzzle.Entry, outcomes iter.Seq2[solver.Solution, error], list listMaker) error {
	i := 0
	for first, outcome := range outcomes {
		if limit, ok := errors.AsType[*search.LimitError](outcome); ok {
			limit.Bound = max(limit.Bound, b.given.minDepth)
		}
		err := b.answers.writeAnswer(entries[i], first, outcome, func(distance int) iter.Seq2[solver.Solution, error] { return list(i, distance) })
		if err != nil {
			return err
		}
		i++
	}
	return nil
}

// writeAnswer prints a position's outcome or, if that is the start of a list, the list.
func (w *answerWriter) writeAnswer(entry puzzle.Entry, first solver.Solution, outcome error, list func(distance int) iter.Seq2[solver.Solution, error]) error {
	if w.needsList(first, outcome) {
		if err := w.writeList(entry, list(len(first.Indexes))); err != nil {
			return err
		}
	}
	// Only a false --min-depth leaves a list empty.
	if w.listed == 0 {
		if _, err := w.write(entry, first, outcome); err != nil {
			return err
		}
	}
	w.endPosition()
	return nil
}

func (w *answerWriter) needsList(first solver.Solution, outcome error) bool {
	return outcome == nil && w.flags.lists() && len(first.Indexes) > 0 && !w.flags.maxDepth.excludes(len(first.Indexes))
}

// doShare goes through a share's outcomes, which only its checkpoint gets.
func (b *batcher) doShare(outcomes iter.Seq2[solver.Solution, error], list listMaker) error {
	i := 0
	for first, outcome := range outcomes {
		b.answers.printStats(first.Iterations)
		if b.answers.needsList(first, outcome) {
			for _, err := range list(i, len(first.Indexes)) {
				outcome = err
			}
		}
		_, ahead := errors.AsType[*checkpoint.AheadError](outcome)
		elsewhere := errors.Is(outcome, checkpoint.ErrElsewhere)
		switch {
		case ahead:
			b.ahead = outcome
		case elsewhere && b.answers.flags.lists():
			b.ahead = errors.New("waiting for the length of its list")
		case isStop(outcome):
			b.answers.stop = outcome
		case outcome != nil && !elsewhere && !errors.Is(outcome, search.ErrNoSolution) && !errors.Is(outcome, search.ErrMaxDepth):
			return outcome
		}
		b.answers.endPosition()
		i++
	}
	return nil
}
