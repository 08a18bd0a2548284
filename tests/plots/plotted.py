import plotly.graph_objects as go


def plotted(figure):
    """As Plotly's own object, which refuses anything that is not in its schema."""
    return go.Figure(figure.data, figure.layout)
