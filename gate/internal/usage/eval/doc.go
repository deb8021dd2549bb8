// Package eval finds what a program does with one package, by interpreting it with the values that can be known without
// running it.
//
// Statements are taken in order, and a call of one of the program's own functions is followed with that call's
// arguments. Where a condition is not known, both branches are taken, and what they assign is merged into a choice. So
// after
//
//	def args(old): return {"vpc": True} if old else {}
//	Eip("a", **args(False))
//	Eip("b", **args(config.get_bool("old")))
//
// the first resource has no inputs, and the second may have vpc.
//
// Three rules keep it from missing a use:
//
//   - A value that goes where the evaluator cannot follow escapes: it may be read, called and changed there. A value that
//     comes from there is unknown, and carries the place where sight was lost.
//   - All code is evaluated at least once. A branch that no call takes, and a function that nothing calls, are evaluated
//     at the end, the function with unknown arguments.
//   - Code that may run at another time, as a callback or the body of a loop does, is evaluated again if something that
//     it read changes.
//
// Its work is bounded in proportion to the size of the program. A call past the bound is one that it cannot follow.
package eval
