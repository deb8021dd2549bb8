package diff

// Statement holds what a report needs to word a change in a sentence of its own making, so that nobody has to take
// a message apart. It is not part of the JSON form: a decoded change has the zero Statement, and only its message.
type Statement struct {
	Situation Situation
	// One and Many are the message as it reads after the name of one subject, and after several: "Now required."
	// has "is now required." and "are now required." Both are empty if the message cannot follow a name, as with
	// "The default changes from `1` to `2`." Only One is empty if the message follows a colon and has a form for several
	// names: "their `maximum` changes".
	One, Many string
	// Notice is the reason that a deprecation gives. The message may quote only the start of it.
	Notice string
}

// Situation sets apart the changes that a report may word in a way of its own.
type Situation uint8

// The situations.
const (
	// Ordinary is any change that is none of the others.
	Ordinary Situation = iota
	// PlainAddition is something new of which there is no more to say, such as an optional field.
	PlainAddition
	// Renaming is a type that now has the name of its successor.
	Renaming
	// Replacement is a field that gave way to its successor, as "rule" does to the list "rules".
	Replacement
	// Installation stands in the way of installing the release, whatever use is made of it.
	Installation
)

// A verb is the start of a message, in the forms that it takes alone, after one name and after several.
type verb struct{ alone, one, many string }

var (
	isAdded      = verb{"Added", "is added", "are added"}
	isRemoved    = verb{"Removed", "is removed", "are removed"}
	isRenamed    = verb{"Renamed", "is renamed", "are renamed"}
	isReplaced   = verb{"Replaced", "is replaced", "are replaced"}
	isDeprecated = verb{"Deprecated", "is deprecated", "are deprecated"}
	isNow        = verb{"Now", "is now", "are now"}
	isNoLonger   = verb{"No longer", "is no longer", "are no longer"}
	mayNow       = verb{"May now", "may now", "may now"}

	gains           = verb{"Gains", "gains", "gain"}
	loses           = verb{"Loses", "loses", "lose"}
	deprecates      = verb{"Deprecates", "deprecates", "deprecate"}
	nowHas          = verb{"Now has", "now has", "now have"}
	noLongerHas     = verb{"No longer has", "no longer has", "no longer have"}
	nowAccepts      = verb{"Now accepts", "now accepts", "now accept"}
	noLongerAccepts = verb{"No longer accepts", "no longer accepts", "no longer accept"}
	nowUses         = verb{"Now uses", "now uses", "now use"}
	noLongerTakes   = verb{"No longer takes", "no longer takes", "no longer take"}

	typeChanges    = verb{"Type changes", "changes", "change"}
	typeNarrows    = verb{"Type narrows", "narrows", "narrow"}
	typeWidens     = verb{"Type widens", "widens", "widen"}
	nowAlsoAdmits  = verb{"Type widens: now also", "now also admits", "now also admit"}
	noLongerAdmits = verb{"Type narrows: no longer", "no longer admits", "no longer admit"}

	// its follows a name only after a colon, and several names as "their".
	its = verb{alone: "Its", many: "their"}
	// noLongerDeprecates follows a name only after a colon.
	noLongerDeprecates = verb{alone: "No longer deprecates"}
)

// A message says what happened to a subject, without naming it.
type message struct {
	verb verb
	// rest is all that follows the verb, such as " as required." It is the whole sentence if there is no verb.
	rest   string
	notice string
	// concernsInstall marks the situation [Installation].
	concernsInstall bool
}

// with returns the message that goes on from the verb: isNow.with(" required.").
func (v verb) with(rest string) message { return message{verb: v, rest: rest} }

// sentence returns a message that has a grammatical subject of its own.
func sentence(text string) message { return message{rest: text} }

// and returns the message with one more sentence.
func (m message) and(sentence string) message {
	m.rest += " " + sentence
	return m
}

func (m message) String() string { return m.verb.alone + m.rest }

func (m message) statement() Statement {
	s := Statement{Notice: m.notice}
	if m.verb.one != "" {
		s.One = m.verb.one + m.rest
	}
	if m.verb.many != "" {
		s.Many = m.verb.many + m.rest
	}
	switch {
	case m.concernsInstall:
		s.Situation = Installation
	case m == isAdded.with("."):
		s.Situation = PlainAddition
	case m.verb == isRenamed:
		s.Situation = Renaming
	case m.verb == isReplaced:
		s.Situation = Replacement
	}
	return s
}
