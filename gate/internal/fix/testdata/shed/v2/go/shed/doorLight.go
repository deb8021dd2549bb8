// An SDK cut down to what is read. It is known by the words "WARNING: Do not edit by hand".

package shed

import "github.com/pulumi/pulumi/sdk/v3/go/pulumi"

type DoorLight struct {
	pulumi.CustomResourceState
}

func NewDoorLight(ctx *pulumi.Context, name string, args *DoorLightArgs, opts ...pulumi.ResourceOption) (*DoorLight, error) {
	var resource DoorLight
	err := ctx.RegisterResource("shed:index:DoorLight", name, args, &resource, opts...)
	return &resource, err
}

type doorLightArgs struct {
	Door *string `pulumi:"door"`
}

type DoorLightArgs struct {
	Door pulumi.StringPtrInput
}
