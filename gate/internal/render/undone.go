package render

// IsUndone reports whether an effect that went into one output is missing from a later one: all that it wrote is gone,
// and all that it replaced is back.
func (e Effect) IsUndone(before, after *Output) bool {
	growth := EffectOf(after, before, nil)
	for field, n := range e {
		if n > 0 && growth[field] > -n || n < 0 && growth[field] < -n {
			return false
		}
	}
	return len(e) > 0
}
