package files

// Only returns a set that lists some of these files, which must be in order, and can still reach the others as
// neighbors. It is valid until s is closed.
func (s *Set) Only(list []*File) *Set {
	subset := &Set{Name: s.Name, Files: list, Folder: s.Folder, budget: s.budget, depth: s.depth, parent: s.parent, root: s.root}
	subset.reach = func(path string) (*File, error) {
		if f := s.Lookup(path); f != nil {
			return f, nil
		}
		return s.find(path)
	}
	return subset
}
