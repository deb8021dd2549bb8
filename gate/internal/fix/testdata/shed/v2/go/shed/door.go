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
	Key   *string        `pulumi:"key"`
	Light *DoorLightType `pulumi:"light"`
	Lock  *DoorLockType  `pulumi:"lock"`
}

type DoorArgs struct {
	Key   pulumi.StringPtrInput
	Light DoorLightTypePtrInput
	Lock  DoorLockTypePtrInput
}
