# The d3dsan command.
