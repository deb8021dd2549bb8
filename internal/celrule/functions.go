package celrule

import (
	"net/url"
	"regexp"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// serverFunctions declares the functions that the API server adds to CEL for lists, patterns and URLs.
func serverFunctions() []cel.EnvOption {
	list, text := cel.ListType(cel.DynType), cel.StringType
	method := func(name string, result *cel.Type, binding cel.OverloadOpt, operands ...*cel.Type) cel.EnvOption {
		return cel.Function(name, cel.MemberOverload("server_"+name, operands, result, binding))
	}
	return []cel.EnvOption{
		method("isSorted", cel.BoolType, cel.UnaryBinding(isSorted), list),
		method("sum", cel.DynType, cel.UnaryBinding(sum), list),
		method("min", cel.DynType, cel.UnaryBinding(extreme(types.IntNegOne)), list),
		method("max", cel.DynType, cel.UnaryBinding(extreme(types.IntOne)), list),
		method("indexOf", cel.IntType, cel.BinaryBinding(indexOf), list, cel.DynType),
		method("lastIndexOf", cel.IntType, cel.BinaryBinding(lastIndexOf), list, cel.DynType),
		method("find", text, cel.BinaryBinding(find), text, text),
		method("findAll", cel.ListType(text), cel.BinaryBinding(findAll), text, text),
		cel.Function("isURL", cel.Overload("server_isURL", []*cel.Type{text}, cel.BoolType, cel.UnaryBinding(isURL))),
	}
}

func itemsOf(list ref.Val) []ref.Val {
	var items []ref.Val
	for it := list.(traits.Lister).Iterator(); it.HasNext() == types.True; {
		items = append(items, it.Next())
	}
	return items
}

// order returns -1, 0 or 1, or an error if the two cannot be ordered.
func order(a, b ref.Val) ref.Val {
	if comparer, ok := a.(traits.Comparer); ok {
		return comparer.Compare(b)
	}
	return types.NoSuchOverloadErr()
}

func add(a, b ref.Val) ref.Val {
	if adder, ok := a.(traits.Adder); ok {
		return adder.Add(b)
	}
	return types.NoSuchOverloadErr()
}

func isSorted(list ref.Val) ref.Val {
	items := itemsOf(list)
	for i := 1; i < len(items); i++ {
		if step := order(items[i-1], items[i]); types.IsError(step) {
			return step
		} else if step == types.IntOne {
			return types.False
		}
	}
	return types.True
}

func sum(list ref.Val) ref.Val {
	items := itemsOf(list)
	if len(items) == 0 {
		return types.IntZero
	}
	total := items[0]
	for _, item := range items[1:] {
		total = add(total, item)
	}
	return total
}

// extreme returns the function that finds the item which stands to all others in one order.
func extreme(wanted types.Int) func(ref.Val) ref.Val {
	return func(list ref.Val) ref.Val {
		items := itemsOf(list)
		if len(items) == 0 {
			return types.NewErr("the list is empty")
		}
		best := items[0]
		for _, item := range items[1:] {
			if step := order(item, best); types.IsError(step) {
				return step
			} else if step == wanted {
				best = item
			}
		}
		return best
	}
}

func indexOf(list, wanted ref.Val) ref.Val {
	for i, item := range itemsOf(list) {
		if item.Equal(wanted) == types.True {
			return types.Int(i)
		}
	}
	return types.IntNegOne
}

func lastIndexOf(list, wanted ref.Val) ref.Val {
	last := types.IntNegOne
	for i, item := range itemsOf(list) {
		if item.Equal(wanted) == types.True {
			last = types.Int(i)
		}
	}
	return last
}

func find(text, pattern ref.Val) ref.Val {
	compiled, err := regexp.Compile(string(pattern.(types.String)))
	if err != nil {
		return types.WrapErr(err)
	}
	return types.String(compiled.FindString(string(text.(types.String))))
}

func findAll(text, pattern ref.Val) ref.Val {
	compiled, err := regexp.Compile(string(pattern.(types.String)))
	if err != nil {
		return types.WrapErr(err)
	}
	return types.NewStringList(types.DefaultTypeAdapter, compiled.FindAllString(string(text.(types.String)), -1))
}

func isURL(text ref.Val) ref.Val {
	_, err := url.ParseRequestURI(string(text.(types.String)))
	return types.Bool(err == nil)
}
