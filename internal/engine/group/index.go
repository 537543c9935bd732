package group

import "slices"

// An Index finds permutations in a list by their effect.
type Index struct{ places map[string]int }

// NewIndex returns the index of a list.
func NewIndex(perms []Perm) Index {
	places := map[string]int{}
	for i, p := range slices.Backward(perms) {
		places[string(p)] = i
	}
	return Index{places}
}

// Of returns the first place of a permutation, or -1 if it is not in the list.
func (x Index) Of(p Perm) int {
	if place, ok := x.places[string(p)]; ok {
		return place
	}
	return -1
}
