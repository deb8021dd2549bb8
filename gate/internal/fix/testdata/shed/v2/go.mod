module example.com/pulumi-shed/sdk/v2
