package match

import (
	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// reportedCause words the place where sight of a site's value was lost. It returns nil if the doubt has no such cause.
func reportedCause(at site) *diff.Cause {
	if at.cause == nil || at.doubt == sure {
		return nil
	}
	return &diff.Cause{File: at.cause.At.File, Line: at.cause.At.Line, Why: whyLost(at)}
}

func whyLost(at site) string {
	named := func(otherwise string) string {
		if at.cause.Name == "" {
			return otherwise
		}
		return code(at.cause.Name)
	}
	leaves := at.doubt == passedOn || at.doubt == passedName || at.doubt == changed
	switch at.cause.Why {
	case use.Library:
		if leaves {
			return "A value is given to " + named("a function") + ", whose code was not read."
		}
		return "A value comes from " + named("an import") + ", whose code was not read."
	case use.Provider:
		if leaves {
			return "A value is given to another Pulumi package."
		}
		return "A value comes from another Pulumi package."
	case use.Configured:
		return "A value comes from the setting " + named("that is read here") + "."
	case use.Computed:
		return "A value or a key is computed when the program runs."
	case use.NoCaller:
		return "Nothing in your code calls " + named("this function") + ", so its callers are not known."
	case use.Callback:
		return "The arguments of this callback are not known."
	case use.Published:
		return "Outputs are exported or serialized whole. Name the ones that you need."
	case use.Reflection:
		return "A part is picked by a name that is computed."
	case use.ComputedImport:
		return "The name of this import is computed."
	case use.Unassigned:
		return "No assignment to " + named("this name") + " was seen before it is read."
	case use.Late:
		return "What this callback returns depends on when it runs."
	case use.Transformed:
		return "A transformation uses more of this resource than its type and inputs."
	case use.Bounded:
		return "Following " + named("this value") + " any further would take too long."
	}
	return "What " + named("this code") + " does is not followed."
}
