"""What tests in several folders share."""

from agfrr import methods


def arguments_of(settings):
    """`settings` as the arguments of their method's estimator."""
    return {name: value for name, value in methods.values_of(settings).items() if name != "method"}
