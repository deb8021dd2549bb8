// An SDK cut down to what is read. It is known by the words "WARNING: Do not edit by hand".

package shed

import "github.com/pulumi/pulumi/sdk/v3/go/pulumi"

func init() {
	pulumi.RegisterResourceModule("shed", "index", nil)
}
