# Python fills in the names in braces.
export HOME={data} RABBITMQ_CONFIG_FILE={data}/rabbitmq.conf RABBITMQ_ENABLED_PLUGINS_FILE={data}/enabled_plugins
export RABBITMQ_MNESIA_BASE={data}/db RABBITMQ_LOG_BASE={data}/log RABBITMQ_NODENAME=rabbit@localhost
export ERL_EPMD_ADDRESS={host} ERL_EPMD_PORT={epmd_port} RABBITMQ_DIST_PORT={node_port}
# Erlang would start its port mapper as a daemon that outlives the server, and its helper nodes on every interface.
export ERL_FLAGS="-start_epmd false -kernel inet_dist_use_interface {{127,0,0,1}}"
{bin}/epmd &
exec {bin}/../lib/rabbitmq/sbin/rabbitmq-server
