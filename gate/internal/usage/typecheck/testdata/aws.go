// An ordinary program for pulumi-aws 6, of which some lines stop compiling with version 7.
package main

import (
	"fmt"

	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws"
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/batch"
	network "github.com/pulumi/pulumi-aws/sdk/v6/go/aws/ec2"
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/eks"
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/iam"
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/lambda"
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/s3"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
)

type SiteArgs struct {
	Versioning *s3.BucketVersioningArgs
	Logs       pulumi.StringInput
}

type Site struct {
	pulumi.ResourceState

	Bucket  *s3.Bucket
	Address *network.Eip
}

func NewSite(ctx *pulumi.Context, name string, args *SiteArgs, opts ...pulumi.ResourceOption) (*Site, error) {
	site := &Site{}
	if err := ctx.RegisterComponentResource("example:index:Site", name, site, opts...); err != nil {
		return nil, err
	}
	opts = append(opts, pulumi.Parent(site))

	bucketArgs := &s3.BucketArgs{ForceDestroy: pulumi.Bool(true)}
	if args.Versioning != nil {
		bucketArgs.Versioning = args.Versioning
	}
	var logging s3.BucketLoggingArray
	for _, prefix := range []string{"read/", "write/"} {
		logging = append(logging, &s3.BucketLoggingArgs{
			TargetBucket: args.Logs,
			TargetPrefix: pulumi.String(prefix),
		})
	}
	bucketArgs.Loggings = logging

	var err error
	if site.Bucket, err = s3.NewBucket(ctx, name, bucketArgs, opts...); err != nil {
		return nil, fmt.Errorf("bucket: %w", err)
	}
	var address network.EipArgs
	address.Vpc = pulumi.BoolPtr(true)
	site.Address, err = network.NewEip(ctx, name, &address, opts...)
	return site, err
}

func (s *Site) export(ctx *pulumi.Context) {
	ctx.Export("ip", s.Address.PublicIp)
	ctx.Export("inVpc", s.Address.Vpc)
}

func role(ctx *pulumi.Context, name string, policies ...string) (*iam.Role, error) {
	r, err := iam.NewRole(ctx, name, &iam.RoleArgs{AssumeRolePolicy: pulumi.String("{}")})
	if err != nil {
		return nil, err
	}
	for i, policy := range policies {
		_, err := iam.NewRolePolicyAttachment(ctx, fmt.Sprint(name, i), &iam.RolePolicyAttachmentArgs{
			Role:      r,
			PolicyArn: pulumi.String(policy),
		})
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		provider, err := aws.NewProvider(ctx, "other", &aws.ProviderArgs{
			Region: pulumi.String(config.Require(ctx, "region")),
			AssumeRole: aws.ProviderAssumeRoleArgs{
				RoleArn: pulumi.String("arn"),
			},
		})
		if err != nil {
			return err
		}
		site, err := NewSite(ctx, "site", &SiteArgs{
			Versioning: &s3.BucketVersioningArgs{Enabled: pulumi.Bool(true)},
			Logs:       pulumi.String("logs"),
		}, pulumi.Provider(provider))
		if err != nil {
			return err
		}
		site.export(ctx)

		worker, err := role(ctx, "worker", "first", "second")
		if err != nil {
			return err
		}
		environment, err := batch.NewComputeEnvironment(ctx, "jobs", &batch.ComputeEnvironmentArgs{
			ComputeEnvironmentName: pulumi.String("jobs"),
			Type:                   pulumi.String("UNMANAGED"),
			ServiceRole:            worker.Arn,
		})
		if err != nil {
			return err
		}
		ctx.Export("jobs", pulumi.Sprintf("%s/%s", environment.Arn, environment.ComputeEnvironmentName))

		layer, err := lambda.LookupLayerVersion(ctx, &lambda.LookupLayerVersionArgs{
			LayerName: "tools",
		})
		if err != nil {
			return err
		}
		ctx.Export("layer", pulumi.String(layer.Arn))
		later := lambda.LookupLayerVersionOutput(ctx, lambda.LookupLayerVersionOutputArgs{LayerName: pulumi.String("tools")})
		ctx.Export("later", later.Arn())

		queue := batch.LookupComputeEnvironmentOutput(ctx, batch.LookupComputeEnvironmentOutputArgs{
			ComputeEnvironmentName: pulumi.String("other"),
		})
		ctx.Export("other", queue.ComputeEnvironmentName())
		ctx.Export("both", pulumi.All(queue, worker.Name).ApplyT(func(all []any) string {
			found := all[0].(batch.LookupComputeEnvironmentResult)
			return found.ComputeEnvironmentName + all[1].(string)
		}))

		addon := &eks.AddonArgs{ClusterName: pulumi.String("main"), AddonName: pulumi.String("dns")}
		switch ctx.Stack() {
		case "production":
			addon.ResolveConflicts = pulumi.String("OVERWRITE")
		default:
			addon.Preserve = pulumi.Bool(true)
		}
		_, err = eks.NewAddon(ctx, "dns", addon, pulumi.DependsOn([]pulumi.Resource{environment, site}))
		return err
	})
}
