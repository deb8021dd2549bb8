import * as pulumi from "@pulumi/pulumi";
import * as aws from "@pulumi/aws";
import { ec2, s3 } from "@pulumi/aws";
import { Cluster } from "@pulumi/aws/redshift";

const tags = { team: "web" };
const provider = new aws.Provider("west", { region: "us-west-2", assumeRole: { roleArn: "arn" } });

const logs = new s3.Bucket("logs", { tags }, { provider });
const network = new ec2.Vpc("main", { cidrBlock: "10.0.0.0/16", tags });
const addresses = [0, 1].map(i => new ec2.Eip(`nat-${i}`, { vpc: true }));
const flow = new ec2.FlowLog("flow", { vpcId: network.id, logGroupName: "flow", trafficType: "ALL" });
const small = new ec2.Instance("small", { ami: "ami", instanceType: ec2.InstanceType.T3_Micro });
new Cluster("warehouse", { clusterIdentifier: "a", nodeType: "a", encrypted: true });
new aws.simpledb.Domain("legacy");

function isInVpc(address: ec2.Eip): pulumi.Output<boolean> {
    return address.vpc;
}

class Registry extends pulumi.ComponentResource {
    readonly url: pulumi.Output<string>;

    constructor(name: string) {
        super("example:index:Registry", name);
        this.url = new aws.ecr.Repository(name, {}, { parent: this }).repositoryUrl;
        aws.ecr.getCredentials({ registryId: "1" });
    }
}

const { logGroupName } = flow;
export const bucket = logs.arn;
export const first = addresses[0].vpc;
export const cores = small.cpuCoreCount.apply(count => count * 2);
