module example.com/pulumi-shed/sdk
