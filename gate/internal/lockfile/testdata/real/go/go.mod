module example.com/site

go 1.26.8

require (
	example.com/pulumi-acme/sdk/v2 v2.4.0 // indirect
	example.com/pulumi-direct/sdk v0.0.0-20240101000000-0123456789ab // indirect
	example.com/pulumi-gadget/sdk v0.2.0 // indirect
)

replace example.com/pulumi-gadget/sdk => example.com/pulumi-gadget/sdk v0.3.0
