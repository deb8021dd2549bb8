package crd

import "github.com/schemadiff/schemadiff/internal/document"

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// appliedSize returns the bytes that the annotations of a CRD hold after a client-side kubectl apply: its own, and one
// with the whole CRD as JSON. What a cluster adds to an export does not count.
func (d definition) appliedSize() int {
	const envelope = `{"apiVersion":"` + currentAPI + `","kind":"` + crdKind + `","metadata":{"annotations":{},"name":},"spec":}` + "\n"
	metadata := d.node.Get("metadata")
	size := len(lastApplied) + len(envelope) + jsonSize(metadata.Get("name")) + jsonSize(d.spec())
	if labels := metadata.Get("labels"); labels != nil {
		size += len(`"labels":,`) + jsonSize(labels)
	}
	comma := 0
	for key, value := range metadata.Get("annotations").Pairs() {
		if key != lastApplied {
			size += len(key) + len(value.Text()) + comma + stringSize(key) + len(":") + jsonSize(value)
			comma = 1
		}
	}
	return size
}

// jsonSize returns the length of a value as kubectl writes it, without building the text.
func jsonSize(n *document.Node) int {
	switch {
	case n == nil:
		return 0
	case n.Is(document.String):
		return stringSize(n.Text())
	case !n.Is(document.Object) && !n.Is(document.Array):
		return len(n.JSON())
	}
	size := len("{}") + max(n.Len()-1, 0)
	for key, member := range n.Pairs() {
		size += stringSize(key) + len(":") + jsonSize(member)
	}
	for _, item := range n.Items() {
		size += jsonSize(item)
	}
	return size
}

// escapeCost holds the bytes that each character gains in Go's JSON, which writes "&" as \u0026.
var escapeCost = [256]uint8{'"': 1, '\\': 1, '\n': 1, '\t': 1, '\r': 1, '<': 5, '>': 5, '&': 5}

func stringSize(s string) int {
	size := len(s) + len(`""`)
	for i := range len(s) {
		size += int(escapeCost[s[i]])
	}
	return size
}
