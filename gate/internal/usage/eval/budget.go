package eval

// The first evaluation of any code is free, and earns credit. Evaluating it again, for another call or another turn of a
// loop, spends credit. So the work is at most some twenty times the size of the program, and a constant.
const (
	startingCredit = 2_000_000
	creditPerNode  = 20

	// mostRecursion bounds the calls of one function that are open at once, and deepest the nodes that are.
	mostRecursion = 8
	deepest       = 4000
	// mostTurns and mostPasses bound how often a loop and a callback are evaluated because what they read has changed.
	mostTurns  = 8
	mostPasses = 3
)

type budget struct {
	// earned is all the credit that there has been.
	credit, earned int
	// repeating says that the code at hand has been evaluated before. It may spend the credit down to floor, so that one
	// costly call leaves some for the rest of the program.
	repeating bool
	floor     int
}

func (b *budget) spend(steps int) {
	if b.repeating {
		b.credit -= steps
	} else {
		b.credit, b.earned = b.credit+creditPerNode, b.earned+creditPerNode
	}
}

// charge pays for work that does not go by nodes, such as copying and comparing.
func (e *evaluator) charge(steps int) {
	if e.credit -= steps; e.call != nil {
		e.call.definition.steps += steps
	}
}

// spendOnCopy pays for copying the parts of a container, and reports whether that is within the bound.
func (e *evaluator) spendOnCopy(parts int) bool {
	const free = 32
	if parts > free && e.credit < parts {
		return false
	}
	e.charge(parts)
	return true
}

func (e *evaluator) canRepeat() bool {
	if e.repeating {
		return e.credit > e.floor
	}
	return e.credit > 0
}

// isGreedy reports whether a function has taken more steps than its share, which leaves the rest to the others.
func (b *budget) isGreedy(d *definition) bool { return d.steps > (startingCredit+b.earned)/8 }

// metered evaluates code for the first time, or again.
func (b *budget) metered(again bool, do func()) {
	repeating, floor := b.repeating, b.floor
	if again && !repeating {
		b.floor = max(b.credit/2, 0)
	}
	b.repeating = again
	do()
	b.repeating, b.floor = repeating, floor
}
