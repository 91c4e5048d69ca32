"""The paper's model, its ablations and its comparisons (section V-B), as switches of the one trainer."""

from dataclasses import dataclass, replace

from fontwright.errors import FontwrightError


@dataclass(frozen=True)
class Method:
    key: str = "full"
    title: str = "Full"
    classifier: bool = True  # the critic also predicts labels
    posterior: bool = True  # and that prediction for a real font is the generator's condition
    conditional: bool = False  # the critic's score is given the labels
    consistency: bool = True  # a drawn font is judged against the real one whose labels it was given
    cmle: bool = True
    ilsc: bool = True
    perturbed: bool = True  # the semantic vector has noise of its own
    exclusive: bool = False  # the labels share one softmax


_CP_GAN = Method("cp-gan", "CP-GAN+", consistency=False, cmle=False, ilsc=False)
METHODS = {
    method.key: method
    for method in (
        Method(),
        replace(_CP_GAN, key="c-gan", title="C-GAN+", classifier=False, posterior=False, conditional=True),
        replace(_CP_GAN, key="ac-gan", title="AC-GAN+", posterior=False),
        _CP_GAN,
        replace(_CP_GAN, key="imp2font", title="Imp2Font", perturbed=False, exclusive=True),
    )
}


def choose_method(key: str = "full", cmle: bool = True, ilsc: bool = True) -> Method:
    """The comparisons have neither CMLE nor ILSC to switch off."""
    if not (method := METHODS.get(key.casefold().removesuffix("+"))):
        raise FontwrightError(f"The method must be one of {', '.join(METHODS)}, not “{key}”.")
    if off := [name for name, kept in (("CMLE", cmle), ("ILSC", ilsc)) if not kept and method.cmle]:
        without = "-".join(f"no-{name.lower()}" for name in off)
        return replace(method, key=without, title=f"w/o {' and '.join(off)}", cmle=cmle, ilsc=ilsc)
    return method
