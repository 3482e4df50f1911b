package io.jdwload.transport;

import io.grpc.InsecureChannelCredentials;
import io.grpc.InsecureServerCredentials;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.jdwload.core.Address;
import io.jdwload.proto.WorkerProto;
import io.jdwload.proto.WorkerServiceGrpc;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/// The settings that both ends of every connection share. Handlers run on the event loops, since none of them blocks.
final class Network {
    static final int PROTOCOL_VERSION = 1;

    /// Room for the longest record, grown by conversion.
    static final int MAX_MESSAGE_BYTES = 128 << 20;

    static final MethodDescriptor<Framed<WorkerProto.Command>, WorkerProto.Event> SESSION =
            framed(WorkerServiceGrpc.getSessionMethod(), new FramedMarshaller<>(WorkerProto.Command.parser()));
    static final MethodDescriptor<Framed<WorkerProto.Slice>, WorkerProto.ShuffleEnd> SHUFFLE =
            framed(WorkerServiceGrpc.getShuffleMethod(), new FramedMarshaller<>(WorkerProto.Slice.parser()));

    private static final int FLOW_CONTROL_BYTES = 32 << 20;

    // Netty's own largest read is 64 KiB, a quarter of a chunk.
    private static final int SMALLEST_READ_BYTES = 4 << 10;
    private static final int LARGEST_READ_BYTES = 512 << 10;

    private static final int PING_SECONDS = 10;
    private static final int SILENCE_SECONDS = 20;
    private static final int CORES_PER_LOOP = 4;

    private static final boolean EPOLL = Epoll.isAvailable();
    private static final EventLoopGroup LOOPS = new MultiThreadIoEventLoopGroup(
            Math.ceilDiv(Runtime.getRuntime().availableProcessors(), CORES_PER_LOOP),
            new DefaultThreadFactory("network", true),
            EPOLL ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());

    private Network() {}

    static ManagedChannel connect(Address address) {
        return NettyChannelBuilder.forAddress(
                        new InetSocketAddress(address.host(), address.port()), InsecureChannelCredentials.create())
                .eventLoopGroup(LOOPS)
                .channelType(EPOLL ? EpollSocketChannel.class : NioSocketChannel.class)
                .directExecutor()
                .disableRetry()
                .flowControlWindow(FLOW_CONTROL_BYTES)
                .maxInboundMessageSize(MAX_MESSAGE_BYTES)
                .keepAliveTime(PING_SECONDS, TimeUnit.SECONDS)
                .keepAliveTimeout(SILENCE_SECONDS, TimeUnit.SECONDS)
                .build();
    }

    static NettyServerBuilder listen(Address address) {
        return NettyServerBuilder.forAddress(
                        new InetSocketAddress(address.host(), address.port()), InsecureServerCredentials.create())
                .bossEventLoopGroup(LOOPS)
                .workerEventLoopGroup(LOOPS)
                .channelType(EPOLL ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
                .withChildOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new AdaptiveRecvByteBufAllocator(SMALLEST_READ_BYTES, SMALLEST_READ_BYTES, LARGEST_READ_BYTES))
                .directExecutor()
                .flowControlWindow(FLOW_CONTROL_BYTES)
                .maxInboundMessageSize(MAX_MESSAGE_BYTES)
                .keepAliveTime(PING_SECONDS, TimeUnit.SECONDS)
                .keepAliveTimeout(SILENCE_SECONDS, TimeUnit.SECONDS)
                .permitKeepAliveTime(PING_SECONDS / 2, TimeUnit.SECONDS);
    }

    private static <Q, R> MethodDescriptor<Framed<Q>, R> framed(
            MethodDescriptor<Q, R> method, MethodDescriptor.Marshaller<Framed<Q>> marshaller) {
        return method.toBuilder(marshaller, method.getResponseMarshaller()).build();
    }
}
