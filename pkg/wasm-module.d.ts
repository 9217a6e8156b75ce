export declare class WasmModule {
    #private;
    /** Of the packaged file. */
    address: string;
    /**
     * @param {(options: { module_or_path: BufferSource }) => Promise<unknown>} instantiate The bindings' default export.
     * @param {URL} url The packaged file.
     * @param {() => Error} tooEarly What a call throws before the module has started.
     */
    constructor(instantiate: (options: {
        module_or_path: BufferSource;
    }) => Promise<unknown>, url: URL, tooEarly: () => Error);
    /**
     * Callers share one attempt. If it fails, those that named another source try their own, and so does the next call.
     * @param {import("./source.js").Source} [source]
     * @returns {Promise<void>}
     */
    start(source?: import("./source.js").Source): Promise<void>;
    requireReady(): void;
    /**
     * A function of the bindings that throws a coded error until the module has started.
     * @template {Function} F
     * @param {F} binding
     * @returns {F}
     */
    guard<F extends Function>(binding: F): F;
    /**
     * The same for a class's constructor and static methods.
     * @template {Function} C
     * @param {C} binding
     * @returns {C}
     */
    guardClass<C extends Function>(binding: C): C;
}
