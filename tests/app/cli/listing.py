import click


def subcommands(command):
    """By name, whether or not they have been imported yet."""
    context = click.Context(command)
    names = command.list_commands(context) if isinstance(command, click.Group) else []
    return {name: command.get_command(context, name) for name in names}
