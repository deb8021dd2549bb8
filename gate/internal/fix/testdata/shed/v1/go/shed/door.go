// An SDK cut down to what is read. It is known by the words "WARNING: Do not edit by hand".

package shed

import "github.com/pulumi/pulumi/sdk/v3/go/pulumi"

type Door struct {
	pulumi.CustomResourceState
}

func NewDoor(ctx *pulumi.Context, name string, args *DoorArgs, opts ...pulumi.ResourceOption) (*Door, error) {
	var resource Door
	err := ctx.RegisterResource("shed:index:Door", name, args, &resource, opts...)
	return &resource, err
}

type doorArgs struct {
	Keys  []string   `pulumi:"keys"`
	Light *DoorLight `pulumi:"light"`
	Locks []DoorLock `pulumi:"locks"`
}

type DoorArgs struct {
	Keys  pulumi.StringArrayInput
	Light DoorLightPtrInput
	Locks DoorLockArrayInput
}
