// Runs the programs case0_main to case<argv[2] - 1>_main under Pulumi's mocks. It prints those that fail, and the inputs
// that reach the engine, since an SDK silently drops one that it does not know.
const pulumi = require("@pulumi/pulumi");

(async () => {
    let sent;
    await pulumi.runtime.setMocks({
        newResource: ({type, inputs}) => {
            if (!type.startsWith("test:")) sent(Object.keys(inputs));
            return {id: "id", state: inputs};
        },
        call: () => ({}),
    });
    for (let n = 0; n < Number(process.argv[2]); n++) {
        try {
            const keys = new Promise(resolve => { sent = resolve; });
            require(`./case${n}_main.js`);
            for (const key of await keys) console.log(`case${n}_main sends ${key}`);
            if (globalThis.result === undefined) throw new Error("the output is undefined");
        } catch (error) {
            console.log(`case${n}_main:1: error: ${error.message.split("\n")[0]}`);
        }
    }
    process.exit(0);
})();
