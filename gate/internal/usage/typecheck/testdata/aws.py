import pulumi
import pulumi_aws as aws
import pulumi_aws.redshift as redshift
from pulumi_aws import ec2, s3
from pulumi_aws.gamelift import MatchmakingRuleSet

config = pulumi.Config()
tags = {"team": "web"}

provider = aws.Provider("west", region="us-west-2", assume_role=aws.ProviderAssumeRoleArgs(role_arn="arn"))
options = pulumi.ResourceOptions(provider=provider)

logs = s3.Bucket("logs", tags=tags, opts=options)
network = ec2.Vpc("main", cidr_block="10.0.0.0/16", tags=tags)
addresses: list[ec2.Eip] = [ec2.Eip(f"nat-{i}", vpc=True) for i in range(2)]
flow = ec2.FlowLog("flow", vpc_id=network.id, log_group_name="flow", traffic_type="ALL")
server = ec2.Instance("web", ami="ami", instance_type=ec2.InstanceType.M5AS_X_LARGE)
small = ec2.Instance("small", ami="ami", instance_type=ec2.InstanceType.T3_MICRO)
warehouse = redshift.Cluster("warehouse", cluster_identifier="a", node_type="a", encrypted=True)
domain = aws.simpledb.Domain("legacy")


def is_in_vpc(address: ec2.Eip) -> pulumi.Output[bool]:
    return address.vpc


class Registry(pulumi.ComponentResource):
    def __init__(self, name: str) -> None:
        super().__init__("example:index:Registry", name)
        repository = aws.ecr.Repository(name, opts=pulumi.ResourceOptions(parent=self))
        self.url = repository.repository_url
        self.token = aws.ecr.get_credentials(registry_id="1").authorization_token


pulumi.export("bucket", logs.arn)
pulumi.export("group", ec2.FlowLog.get("found", "id").log_group_name)
pulumi.export("first", addresses[0].vpc)
pulumi.export("cores", small.cpu_core_count.apply(lambda count: count * 2))
