// An SDK cut down to what is read. It is known by the words "WARNING: Do not edit by hand".

package shed

import "github.com/pulumi/pulumi/sdk/v3/go/pulumi"

type DoorLock struct {
	pulumi.CustomResourceState
}

func NewDoorLock(ctx *pulumi.Context, name string, args *DoorLockArgs, opts ...pulumi.ResourceOption) (*DoorLock, error) {
	var resource DoorLock
	err := ctx.RegisterResource("shed:index:DoorLock", name, args, &resource, opts...)
	return &resource, err
}

type doorLockArgs struct {
	Door *string `pulumi:"door"`
}

type DoorLockArgs struct {
	Door pulumi.StringPtrInput
}
