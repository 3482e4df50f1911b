package io.jdwload.postgres.catalog;

import io.jdwload.core.route.Router;
import io.jdwload.core.route.Routing;
import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.postgres.catalog.BoundText.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/// A partition tree turned into a [Routing]. Each leaf is a foreign table, or a local table with all that is under it.
final class Layout {
    private final Relation table;
    private final List<String> loadedNames;
    private final Map<Long, List<Partition>> children;
    private final List<Partition> leaves = new ArrayList<>();
    private final Map<Integer, KeyColumn> keyColumns = new TreeMap<>();
    private final Routing routing;

    Layout(Relation table, List<Partition> tree, List<String> loadedNames) throws NeedsControl {
        this.table = table;
        this.loadedNames = loadedNames;
        this.children = tree.stream().collect(Collectors.groupingBy(Partition::parentOid));
        this.routing = routingOf(tree.getFirst());
    }

    Routing routing() {
        return routing;
    }

    /// In the order of their distribution indexes.
    List<Partition> leaves() {
        return leaves;
    }

    List<KeyColumn> keyColumns() {
        return List.copyOf(keyColumns.values());
    }

    private Routing routingOf(Partition node) throws NeedsControl {
        List<Partition> partitions = children.get(node.oid());
        if (partitions == null) {
            leaves.add(node);
            return new Routing.Leaf(leaves.size() - 1);
        }
        List<KeyColumn> keys = new ArrayList<>();
        for (Partition.Key key : node.keys()) {
            keys.add(keyColumn(node, key));
        }
        return switch (node.strategy()) {
            case "h" -> byHash(keys, partitions);
            case "r" -> byRange(keys, partitions);
            case "l" -> byList(keys.getFirst(), partitions);
            default -> throw new NeedsControl(node.name() + " has an unknown kind of partitioning");
        };
    }

    private Routing byHash(List<KeyColumn> keys, List<Partition> partitions) throws NeedsControl {
        List<Routing.HashPartition> routes = new ArrayList<>();
        for (Partition partition : partitions) {
            // FOR VALUES WITH (modulus 4, remainder 1)
            List<Item> items = BoundText.lists(partition.bound()).getFirst();
            routes.add(new Routing.HashPartition(
                    Integer.parseInt(items.get(1).text()),
                    Integer.parseInt(items.get(3).text()),
                    routingOf(partition)));
        }
        return new Routing.ByHash(indexes(keys), routes);
    }

    private Routing byRange(List<KeyColumn> keys, List<Partition> partitions) throws NeedsControl {
        List<Routing.RangePartition> routes = new ArrayList<>();
        Routing otherwise = new Routing.Nowhere();
        for (Partition partition : partitions) {
            List<List<Item>> ends = BoundText.lists(partition.bound());
            if (ends.isEmpty()) {
                otherwise = routingOf(partition);
            } else {
                routes.add(new Routing.RangePartition(
                        bound(keys, ends.get(0)), bound(keys, ends.get(1)), routingOf(partition)));
            }
        }
        return new Routing.ByRange(indexes(keys), routes, otherwise);
    }

    private Routing byList(KeyColumn key, List<Partition> partitions) throws NeedsControl {
        List<Routing.ListPartition> routes = new ArrayList<>();
        Routing otherwise = new Routing.Nowhere();
        for (Partition partition : partitions) {
            List<List<Item>> lists = BoundText.lists(partition.bound());
            if (lists.isEmpty()) {
                otherwise = routingOf(partition);
                continue;
            }
            List<Routing.Value> values = new ArrayList<>();
            for (Item item : lists.getFirst()) {
                if (!item.is("NULL")) {
                    values.add(key.addBound(item.text()));
                }
            }
            routes.add(new Routing.ListPartition(
                    values, values.size() < lists.getFirst().size(), routingOf(partition)));
        }
        return new Routing.ByList(key.index(), routes, otherwise);
    }

    private static Routing.Bound bound(List<KeyColumn> keys, List<Item> items) throws NeedsControl {
        List<Routing.Value> values = new ArrayList<>();
        for (Item item : items) {
            if (!item.is("MINVALUE") && !item.is("MAXVALUE")) {
                values.add(keys.get(values.size()).addBound(item.text()));
            }
        }
        return new Routing.Bound(values, items.getLast().is("MAXVALUE"));
    }

    /// The column behind one part of a key, if a [Router] treats its values exactly as the server does.
    private KeyColumn keyColumn(Partition node, Partition.Key key) throws NeedsControl {
        Attribute attribute = table.attribute(key.column())
                .orElseThrow(() -> new NeedsControl(node.name() + " is partitioned by an expression"));
        String subject = "the key " + attribute.name() + " of " + node.name();
        int index = loadedNames.indexOf(attribute.name());
        Kind kind = attribute.type().kind();
        if (index < 0) {
            throw new NeedsControl(subject + " is not in the input");
        }
        if (!(node.strategy().equals("h") ? Router.canHash(kind) : Router.canCompare(kind))) {
            throw new NeedsControl(
                    subject + " has the type " + attribute.baseName() + ", which only the server routes");
        }
        if (!key.operatorClass().equals(defaultOperatorClass(attribute))) {
            throw new NeedsControl(subject + " does not use its type's default operator class");
        }
        if (attribute.type().isText() && !key.equalAsBytes()) {
            throw new NeedsControl(subject + " has a nondeterministic collation, or an encoding other than UTF8");
        }
        if (attribute.type().isText() && node.strategy().equals("r") && !key.orderedAsBytes()) {
            throw new NeedsControl(subject + " has ranges in a collation other than \"C\"");
        }
        return keyColumns.computeIfAbsent(index, _ -> new KeyColumn(index, attribute));
    }

    private static String defaultOperatorClass(Attribute attribute) {
        return switch (attribute.type().kind()) {
            case VARCHAR -> "text_ops";
            case ENUM -> "enum_ops";
            default -> attribute.baseName() + "_ops";
        };
    }

    private static List<Integer> indexes(List<KeyColumn> keys) {
        return keys.stream().map(KeyColumn::index).toList();
    }
}
