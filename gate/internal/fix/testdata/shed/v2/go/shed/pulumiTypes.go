// An SDK cut down to what is read. It is known by the words "WARNING: Do not edit by hand".

package shed

import (
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

type DoorLightType struct {
	Enabled *bool `pulumi:"enabled"`
}

type DoorLightTypeArgs struct {
	Enabled pulumi.BoolPtrInput `pulumi:"enabled"`
}

func (DoorLightTypeArgs) ElementType() reflect.Type {
	return reflect.TypeOf((*DoorLightType)(nil)).Elem()
}

type DoorLightTypeOutput struct{ *pulumi.OutputState }

type DoorLockType struct {
	Enabled *bool `pulumi:"enabled"`
}

type DoorLockTypeArgs struct {
	Enabled pulumi.BoolPtrInput `pulumi:"enabled"`
}

func (DoorLockTypeArgs) ElementType() reflect.Type {
	return reflect.TypeOf((*DoorLockType)(nil)).Elem()
}

type DoorLockTypeOutput struct{ *pulumi.OutputState }
