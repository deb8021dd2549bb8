// An SDK cut down to what is read. It is known by the words "WARNING: Do not edit by hand".

package shed

import (
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

type DoorLight struct {
	Enabled *bool `pulumi:"enabled"`
}

type DoorLightArgs struct {
	Enabled pulumi.BoolPtrInput `pulumi:"enabled"`
}

func (DoorLightArgs) ElementType() reflect.Type {
	return reflect.TypeOf((*DoorLight)(nil)).Elem()
}

type DoorLightOutput struct{ *pulumi.OutputState }

type DoorLock struct {
	Enabled *bool `pulumi:"enabled"`
}

type DoorLockArgs struct {
	Enabled pulumi.BoolPtrInput `pulumi:"enabled"`
}

func (DoorLockArgs) ElementType() reflect.Type {
	return reflect.TypeOf((*DoorLock)(nil)).Elem()
}

type DoorLockOutput struct{ *pulumi.OutputState }
