package table

import (
	"context"
	"errors"
	"fmt"

	"github.com/rota/rota/internal/engine/budget"
	"github.com/rota/rota/internal/engine/model"
	"github.com/rota/rota/internal/engine/rank"
)

// A Spec says what table to make.
type Spec struct {
	Name  string // for progress and the store's listing
	Shape *model.Shape
	Plan  rank.Plan
	Use   Use
	// Counted, if not nil, is told the counts so far as each distance is finished.
	Counted func(counts []uint64)
}

// New loads a table from the store, or else builds it.
func New(ctx context.Context, env *budget.Env, spec Spec) (*Table, error) {
	if spec.Plan.Size > rank.Limit {
		return nil, &budget.MemoryError{Need: spec.Memory()}
	}
	if err := env.Lack(spec.Memory()); err != nil {
		return nil, err
	}
	ranker, err := spec.Plan.Build(ctx)
	if err != nil {
		return nil, err
	}
	t := &Table{Shape: spec.Shape, Ranker: ranker, Ranking: spec.Plan.ID, reached: spec.Plan.Reached, tab: env.NewTab()}
	if err := t.tab.Add(ranker.Bytes()); err != nil {
		return nil, err
	}
	if !t.reached && t.fetch(ctx, env, spec) {
		return t, nil
	}
	env.Meter.Begin(budget.Task{Name: "building " + spec.Name, Total: spec.Plan.Size})
	err = t.build(ctx, env, spec, !spec.work(env, byStates).Exists())
	if errors.Is(err, errNarrow) {
		t.freeEntries(env)
		t.Counts = nil
		err = t.build(ctx, env, spec, false)
	}
	if err != nil {
		t.Free(env)
		return nil, err
	}
	if !t.Partial && !t.reached {
		t.keep(ctx, env, spec)
	}
	return t, nil
}

// depthLimit bounds what is kept for each distance.
const depthLimit = 1_000_000

func (t *Table) build(ctx context.Context, env *budget.Env, spec Spec, scanning bool) error {
	s, work, err := t.newSearch(ctx, env, spec, scanning)
	if err != nil {
		return err
	}
	defer s.free()
	resumed, err := t.resume(ctx, env, s, work)
	if err != nil {
		return err
	}
	unseen := t.Ranker.Size()
	for _, n := range t.Counts {
		unseen -= n
		env.Meter.Advance(int(n))
	}
	grow := func() (uint64, error) {
		if spec.Counted != nil {
			spec.Counted(t.Counts)
		}
		return s.grow(ctx, uint64(len(t.Counts))%t.modulus()+1, unseen)
	}
	var found uint64
	if resumed {
		found, err = grow()
	} else {
		found, err = s.seed(ctx)
	}
	for ; err == nil && found > 0; found, err = grow() {
		if len(t.Counts) > depthLimit {
			return fmt.Errorf("some positions are more than %d moves from a goal, which is the limit", depthLimit)
		}
		t.Counts = append(t.Counts, found)
		unseen -= found
		if unseen == 0 {
			break
		}
		if t.servesWith(spec.Use, len(t.Counts)+1) {
			continue
		}
		if err := t.widen(work.Steady(ctx), env); budget.OutOfMemory(err) && spec.Use == Bounding {
			t.Partial = true
			break
		} else if err != nil {
			return err
		}
	}
	if err == nil {
		work.End()
	}
	return err
}

// runs returns how many runs of ranks there are to share out among the threads.
func (t *Table) runs(env *budget.Env) int {
	return int((t.Ranker.Size() + env.Sizes.Run - 1) / env.Sizes.Run)
}

func (t *Table) run(env *budget.Env, i int) (first, end uint64) {
	first = uint64(i) * env.Sizes.Run
	return first, min(first+env.Sizes.Run, t.Ranker.Size())
}

// widen doubles the entries' width, before any distance has wrapped round.
func (t *Table) widen(ctx context.Context, env *budget.Env) error {
	words, err := env.Alloc(wordsFor(t.Ranker.Size(), t.logWidth+1))
	if err != nil {
		return err
	}
	narrow, wide := t.entries, entries{words, t.logWidth + 1}
	defer env.Free(narrow.words)
	t.entries = wide
	return env.Each(ctx, t.runs(env), func(_, run int) error {
		for r, end := t.run(env, run); r < end; r++ {
			wide.set(r, narrow.at(r))
		}
		return nil
	})
}
