"""Writes the function behind one vtable slot: unwrap, run the hooks, forward, wrap."""

from gen import sdk
from gen.arguments import Argument
from gen.hooks import Hook


def api_of(interface: str) -> str:
    if interface.startswith("IDXGI"):
        return "Api::Dxgi"
    return f"Api::{interface[1:6]}" if interface.startswith("ID3D1") else "Api::D3D11"


def thunk_name(method_name: str) -> str:
    return "thunk_" + method_name.replace("::", "_")


def thunk(name: str, method: sdk.Method, slot: int, arguments: list[Argument], hooks: list[Hook]) -> list[str]:
    names = [argument.name for argument in arguments]
    outputs = [argument.name for argument in arguments if argument.is_output]
    # A struct result travels as a pointer to the caller's storage, which is also the return value.
    returns_struct = names[:1] == ["RetVal"]
    dropped_result = {"void": "", "HRESULT": "call.result()"}.get(method.result, "RetVal" if returns_struct else "{}")
    stop = f"if (call.dropped()) {{ {''.join(f'{each}.abandon(); ' for each in outputs)}return {dropped_result}; }}"

    def of_kind(kind: str) -> list[Hook]:
        return [hook for hook in hooks if hook.kind == kind]

    def when(hook: Hook, statement: str) -> str:
        return f"if ({hook.namespace}::{hook.switch}) {{ {statement} }}" if hook.switch else statement

    body = [f'static constexpr CallName call_name{{"{name}", {api_of(name)}}};']
    body += ["Call call(self, call_name, __builtin_return_address(0));"]
    body += [argument.setup for argument in arguments if argument.setup] + [stop]
    body += [f"const {hook.namespace}::{hook.name} guard{i}(call);" for i, hook in enumerate(of_kind("GUARD"))]
    body += [when(hook, f"{hook.invocation(name, names)}; {stop}") for hook in of_kind("CHECK")]
    if oversized := [argument.name for argument in arguments if "InSlots" in argument.setup]:
        body += [f"{each}.refuse_if_oversized(call);" for each in oversized] + [stop]
    body += [when(hook, f"{hook.invocation(name, names)}; {stop}") for hook in of_kind("BEFORE")]

    signature = f"{method.result}(STDMETHODCALLTYPE*)({', '.join(['void*', *(each.type for each in arguments)])})"
    forwarded = ", ".join(["self->real", *(argument.forwarded for argument in arguments)])
    action = f"reinterpret_cast<{signature}>(runtime_method(self, {slot}))({forwarded})"
    replacements = sorted(of_kind("INSTEAD"), key=lambda hook: hook.switch is not None)
    if sum(hook.switch is None for hook in replacements) > 1:
        raise ValueError(f"{name} has two D3DSAN_INSTEAD hooks")
    for hook in replacements:
        replacement = hook.invocation(name, names)
        action = f"({hook.namespace}::{hook.switch} ? {replacement} : {action})" if hook.switch else replacement

    keep = {"void": "{};", "HRESULT": "call.set_result({});"}.get(method.result, "const auto returned = {};")
    body += [keep.format(action), *(f"{each}.finish(call);" for each in outputs)]
    body += [when(hook, f"{hook.invocation(name, names)};") for hook in of_kind("AFTER")]
    body += [{"void": "", "HRESULT": "return call.result();"}.get(method.result, "return returned;")]
    parameters = ", ".join(
        ["Facet* self", *(f"[[maybe_unused]] {each.type} {each.parameter_name}" for each in arguments)]
    )
    return [
        f"{method.result} STDMETHODCALLTYPE {thunk_name(name)}({parameters}) {{",
        *(f"  {line}" for line in body),
        "}",
    ]
